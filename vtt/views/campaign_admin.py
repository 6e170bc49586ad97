"""The GM's forms for the campaign as a whole. Those that change what the page is load it afresh."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from rules.refusal import Forbidden
from vtt.accounts import access
from vtt.actions import campaign_admin
from vtt.live.publishing import announce
from vtt.models import Campaign, Seat
from vtt.storage.campaigns import Unseated


@require_POST
def change_gms(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential, heir = access.credential_or_404(request, seat_id), request.POST.get("heir", "")
    promoted, demoted = heir or request.POST.get("promoted", ""), seat_id if heir else request.POST.get("demoted", "")
    try:
        announce(campaign_admin.change_gms(credential, promoted=promoted, demoted=demoted))
    except (Forbidden, Unseated):
        raise Http404 from None
    if getattr(request, "htmx", False):
        return trigger_client_event(HttpResponse(), "stale")
    return redirect(reverse("table", args=[seat_id]) + ("#table" if demoted == seat_id else "#campaign"))


@require_POST
def delete(request: HttpRequest, seat_id: str) -> HttpResponse:
    try:
        announce(campaign_admin.delete(access.credential_or_404(request, seat_id)))
    except (Forbidden, Unseated):
        raise Http404 from None
    return redirect("lobby")


def recoverable(request: HttpRequest) -> QuerySet[Seat]:
    """The GM's seats at campaigns that can still be brought back."""
    since = timezone.now() - Campaign.KEPT_FOR
    return access.seats_held(request, deleted=True).filter(is_gm=True, campaign__deleted__gt=since)


@require_POST
def bring_back(request: HttpRequest, seat_id: str) -> HttpResponse:
    campaign_admin.bring_back(get_object_or_404(recoverable(request), id=seat_id).campaign_id)
    return redirect("table", seat_id)


seat_patterns = [path("gms", change_gms, name="change_gms"), path("delete", delete, name="delete_campaign")]
urlpatterns = [path("bring-back/<slug:seat_id>/", bring_back, name="bring_back")]
