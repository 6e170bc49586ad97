"""The GM's drawer for the campaign as a whole. Its forms load the page afresh, as each changes what the page is."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from rules.refusal import Forbidden
from vtt import access
from vtt.actions import keeping
from vtt.live.publishing import announce
from vtt.models import Seat
from vtt.screen.drawers import Context, Opened, drawer
from vtt.sitting import Unseated


@drawer("campaign", gm_only=True)
def campaign(opened: Opened) -> Context:
    return {"csrf": get_token(opened.request), "kept_days": keeping.KEPT_FOR.days}


@require_POST
def change_gms(request: HttpRequest, seat_id: str) -> HttpResponse:
    ticket, heir = access.ticket_or_404(request, seat_id), request.POST.get("heir", "")
    promoted, demoted = heir or request.POST.get("promoted", ""), seat_id if heir else request.POST.get("demoted", "")
    try:
        announce(keeping.change_gms(ticket, promoted=promoted, demoted=demoted))
    except (Forbidden, Unseated):
        raise Http404 from None
    return redirect(reverse("table", args=[seat_id]) + ("#table" if demoted == seat_id else "#campaign"))


@require_POST
def delete(request: HttpRequest, seat_id: str) -> HttpResponse:
    try:
        announce(keeping.delete(access.ticket_or_404(request, seat_id)))
    except (Forbidden, Unseated):
        raise Http404 from None
    return redirect("lobby")


def recoverable(request: HttpRequest) -> QuerySet[Seat]:
    """The GM's seats at campaigns that can still be brought back."""
    since = timezone.now() - keeping.KEPT_FOR
    return access.seats_held(request, deleted=True).filter(is_gm=True, campaign__deleted__gt=since)


@require_POST
def bring_back(request: HttpRequest, seat_id: str) -> HttpResponse:
    keeping.bring_back(get_object_or_404(recoverable(request), id=seat_id).campaign_id)
    return redirect("table", seat_id)


seat_patterns = [path("gms", change_gms, name="change_gms"), path("delete", delete, name="delete_campaign")]
urlpatterns = [path("bring-back/<slug:seat_id>/", bring_back, name="bring_back")]
