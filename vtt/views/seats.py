"""What a request's seat may know. A seat that has lapsed finds nothing."""

from django.http import Http404, HttpRequest

from rules.table.table import Person
from vtt.accounts.access import credential_or_404
from vtt.storage import campaigns
from vtt.storage.campaigns import CampaignState, Scene, SeatCredential, Unseated


def state_and_person(credential: SeatCredential) -> tuple[CampaignState, Person]:
    try:
        now = campaigns.current(credential.campaign)
        return now, now.person(credential)
    except Unseated:
        raise Http404 from None


def scene_of(credential: SeatCredential) -> Scene:
    now, me = state_and_person(credential)
    return now.scene(me)


def gms_seat(request: HttpRequest, seat_id: str) -> tuple[SeatCredential, Scene]:
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    if not scene.view.gm:
        raise Http404
    return credential, scene
