"""Signing up, in and out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.http import require_http_methods

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts import access, host_invitations
from vtt.accounts.forms import SignInForm, SignUpForm
from vtt.live import presence
from vtt.live.publishing import announce
from vtt.models import Account
from vtt.screen.frames import Updates
from vtt.views.push import end_notices_elsewhere, ending_notices

form_page = require_http_methods(["GET", "HEAD", "POST"])


@ending_notices
@form_page
def sign_up(request: HttpRequest, code: str = "", *, as_player: bool = False) -> HttpResponse:
    """On a public server it takes the host's invitation, a seat to set a password for, or only wanting characters."""
    seat = access.seats_held(request).first()
    if code:
        get_object_or_404(host_invitations.open_invitations(), code=code)
        if access.account_of(request):
            return _accept_invitation(request, code)
    elif settings.PUBLIC_URL and not seat and not (as_player and host_invitations.players_may_sign_up()):
        return render(request, "needs_invitation.html", status=403)
    form = SignUpForm(request.POST if request.method == "POST" else None, initial={"name": seat.name if seat else ""})
    if form.is_bound:
        throttle.SIGN_UPS.spend(access.address_of(request))
    for_seat, guests = bool(seat and not code), list(access.guest_seats(request))
    not_mine = request.POST.getlist("not_mine")
    if form.is_valid():
        try:
            host_invitations.admit(account := form.save(commit=False), code)
        except IntegrityError:
            form.add_error("name", "That name is taken.")
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            login(request, account)
            access.claim_seats(request, [each.id for each in guests if each.id not in not_mine])
            return redirect("new_character" if as_player else "lobby" if for_seat else "new_campaign")
    context = {"form": form, "for_seat": for_seat, "guests": guests, "not_mine": not_mine, "as_player": as_player}
    return render(request, "sign_up.html", context | {"first": not host_invitations.has_host()})


def _accept_invitation(request: HttpRequest, code: str) -> HttpResponse:
    account = access.account_of(request)
    if account and request.method == "POST":
        host_invitations.admit(account, code)
        return redirect("new_campaign")
    return render(request, "accept_invitation.html", {"account": account})


class SignIn(views.LoginView):
    template_name = "sign_in.html"
    authentication_form = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle.SIGN_INS.spend(access.address_of(request))
        throttle.GUESSES.spend(Account.normalize_username(request.POST.get("username", "")).strip().upper())
        return super().post(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return by_way_of_claiming(self.request, super().get_success_url())


class SignOut(views.LogoutView):
    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        with access.keeping_others_seats(request):
            return super().post(request, *args, **kwargs)


def by_way_of_claiming(request: HttpRequest, address: str) -> str:
    """A browser may be shared, so an account takes no guest's seat without asking."""
    if access.account_of(request) and access.guest_seats(request).exists():
        return f"{reverse('claim_seats')}?{urlencode({'next': address})}"
    return address


@login_required
@form_page
def claim_seats(request: HttpRequest) -> HttpResponse:
    guests, onward = access.guest_seats(request), request.GET.get("next", "")
    if request.method == "POST":
        access.claim_seats(request, request.POST.getlist("mine"))
    elif guests:
        return render(request, "claim_seats.html", {"guests": guests, "account": access.account_of(request)})
    is_ours = url_has_allowed_host_and_scheme(onward, request.get_host(), request.is_secure())
    return HttpResponseRedirect(onward if is_ours else reverse("lobby"))


def _closing_sockets(view: Callable[..., HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """A session that has ended must not go on playing through a socket that it opened."""

    @wraps(view)
    def closing(request: HttpRequest) -> HttpResponseBase:
        seats = list(access.seats_held(request, folders=True).values_list("id", flat=True))
        response = view(request)
        if request.method == "POST" and response.status_code == 302:
            presence.challenge(seats)
            announce(Updates(unseated=seats))
        return response

    return closing


class ChangePassword(views.PasswordChangeView):
    template_name = "password.html"
    success_url = "/"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle.GUESSES.spend(request.user.get_username().upper())
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        end_notices_elsewhere(self.request)
        return super().form_valid(form)


urlpatterns = [
    path("signup/", sign_up, name="sign_up"),
    path("signup/<slug:code>/", sign_up, name="host_invitation"),
    path("characters/signup/", sign_up, {"as_player": True}, name="player_sign_up"),
    path("login/", ending_notices(SignIn.as_view()), name="login"),
    path("claim/", claim_seats, name="claim_seats"),
    path("logout/", ending_notices(_closing_sockets(SignOut.as_view())), name="logout"),
    path("password/", _closing_sockets(ChangePassword.as_view()), name="password"),
]
