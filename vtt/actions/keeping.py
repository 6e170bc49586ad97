"""Who runs a campaign, and whether it is kept."""

from datetime import timedelta

from django.utils import timezone

from rules.refusal import Forbidden, Refusal
from rules.table.table import Person
from vtt.actions.desk import Desk, open_desk
from vtt.actions.seating import note_change
from vtt.chance import new_id
from vtt.models import Campaign, Seat
from vtt.screen.frames import News
from vtt.sitting import Ticket

KEPT_FOR = timedelta(days=30)


def _gm(desk: Desk, ticket: Ticket) -> Person:
    actor = desk.before.person(ticket)
    if not actor.gm:
        raise Forbidden("Only the GM can do that.")
    return actor


def change_gms(ticket: Ticket, *, promoted: str = "", demoted: str = "") -> News:
    """Handing a campaign over is both at once."""
    with open_desk(ticket.campaign, new_id()) as desk:
        _gm(desk, ticket)
        people = {person.seat: person for person in desk.before.company.people}
        if {promoted, demoted} - {"", *people}:
            raise Refusal("That player is not at this table.")
        gms = {seat for seat, person in people.items() if person.gm or seat == promoted} - {demoted}
        if not gms:
            raise Refusal("A campaign needs a GM. Make someone else one first.")
        for seat, person in people.items():
            if person.gm != (seat in gms):
                Seat.objects.filter(id=seat).update(is_gm=seat in gms)
                note_change(desk, f"{person.name} is now a {'player' if person.gm else 'GM'}.")
    return desk.news


def delete(ticket: Ticket) -> News:
    with open_desk(ticket.campaign, new_id()) as desk:
        _gm(desk, ticket)
        Campaign.objects.filter(id=ticket.campaign).update(deleted=timezone.now(), is_demo=False)
    return News(unseated=list(desk.before.company.tokens))


def bring_back(campaign_id: str) -> None:
    Campaign.objects.filter(id=campaign_id).update(deleted=None)


def forget_deleted() -> None:
    for campaign in Campaign.objects.filter(deleted__lt=timezone.now() - KEPT_FOR):
        campaign.delete()
