"""Who runs a campaign, and whether it is kept."""

from django.utils import timezone

from rules.refusal import Forbidden, Refusal
from rules.table.table import Person
from vtt.actions.seating import note_change
from vtt.actions.write import Write, write_campaign
from vtt.chance import new_id
from vtt.models import Campaign, Seat
from vtt.screen.frames import Updates
from vtt.storage import bulk
from vtt.storage.campaigns import SeatCredential


def _gm(write: Write, credential: SeatCredential) -> Person:
    actor = write.before.person(credential)
    if not actor.gm:
        raise Forbidden("Only the GM can do that.")
    return actor


def change_gms(credential: SeatCredential, *, promoted: str = "", demoted: str = "") -> Updates:
    """Handing a campaign over is both at once."""
    with write_campaign(credential.campaign, new_id()) as write:
        _gm(write, credential)
        people = {person.seat: person for person in write.before.membership.people}
        if {promoted, demoted} - {"", *people}:
            raise Refusal("That player is not at this table.")
        gms = {seat for seat, person in people.items() if person.gm or seat == promoted} - {demoted}
        if not gms:
            raise Refusal("A campaign needs a GM. Make someone else one first.")
        for seat, person in people.items():
            if person.gm != (seat in gms):
                Seat.objects.filter(id=seat).update(is_gm=seat in gms, wanted="")
                note_change(write, f"{person.name} is now a {'player' if person.gm else 'GM'}.")
    return write.updates


def delete(credential: SeatCredential) -> Updates:
    with write_campaign(credential.campaign, new_id()) as write:
        _gm(write, credential)
        Campaign.objects.filter(id=credential.campaign).update(deleted=timezone.now(), is_demo=False)
    return Updates(unseated=list(write.before.membership.tokens))


def bring_back(campaign_id: str) -> None:
    Campaign.objects.filter(id=campaign_id).update(deleted=None)


def forget_deleted() -> None:
    for campaign in Campaign.objects.filter(deleted__lt=timezone.now() - Campaign.KEPT_FOR):
        bulk.erase(campaign)
