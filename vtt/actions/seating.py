"""Campaigns, seats and invitations."""

from django.db import transaction
from django.urls import reverse

from rules.log import EVERYONE, Entry
from rules.options import WHOLE_EXPEDITION
from rules.refusal import Forbidden, Refusal
from rules.state import things
from rules.state.book import Book
from rules.table.command import Id, Name
from rules.table.table import Person
from vtt import throttle
from vtt.actions.write import AdminCommand, Write, write_campaign
from vtt.chance import new_id, new_secret
from vtt.models import Account, Campaign, Seat, Thing
from vtt.screen.frames import Updates

MOST_SEATS = 30
LONGEST_NAME = 40


def check_may_found(account: Account) -> None:
    if not account.may_run_games:
        raise Forbidden("To run a game on this server, ask its host for a link.")
    throttle.CAMPAIGNS.spend(str(account.pk))


@transaction.atomic
def found_campaign(name: str, preset: str, gm_name: str, account: Account | None, *, expedition: bool = False) -> Seat:
    if account:
        check_may_found(account)
    campaign = Campaign.objects.create(name=name)
    book = Book(preset, dict(WHOLE_EXPEDITION) if expedition else {})
    Thing.objects.create(campaign=campaign, key="book", data=things.image(book) or "")
    return Seat.objects.create(campaign=campaign, account=account, name=gm_name, is_gm=True)


def note_change(write: Write, text: str) -> None:
    write.membership_changed = True
    write.log([Entry(audience=EVERYONE, kind="event", text=text)])


def _check_name(write: Write, name: str, seat: str = "") -> None:
    """Whispers go by name, so no two people share one."""
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name has at most {LONGEST_NAME} characters.")
    taken = {person.name.casefold() for person in write.before.membership.people if person.seat != seat}
    if name.casefold() in taken | {"gm"}:
        raise Refusal(
            "That name is taken at this table. If it is yours, sign in, open your personal link, or ask the GM for it."
        )


def join(campaign: Campaign, name: str, account: Account | None) -> tuple[Seat, Updates]:
    with write_campaign(campaign.id, new_id()) as write:
        if write.before.membership.invite != campaign.invite:
            raise Refusal("This invitation has been withdrawn.")
        if len(write.before.membership.people) >= MOST_SEATS:
            raise Refusal(f"This table is full, at {MOST_SEATS} seats.")
        _check_name(write, name)
        seat = Seat.objects.create(campaign=campaign, account=account, name=name, place=campaign.seats.count())
        note_change(write, f"{name} takes a seat.")
    return seat, write.updates


def other_player(write: Write, seat: str) -> Person:
    for person in write.before.membership.people:
        if person.seat == seat and not person.gm:
            return person
    raise Refusal("That player is not at this table.")


class RemoveSeat(AdminCommand):
    """Remove a player. Their characters stay, for the GM to play or hand over.

    With `replace_invite`, the invitation by which they could come back is replaced.
    """

    seat: Id
    replace_invite: bool = False

    def carry_out(self, write: Write, actor: Person) -> None:
        person = other_player(write, self.seat)
        Seat.objects.filter(id=person.seat).update(removed=True, token=new_secret())
        if self.replace_invite and write.before.membership.invite:
            SetInvite().carry_out(write, actor)
        note_change(write, f"{person.name} has left the table.")


class ReissueLink(AdminCommand):
    """Give a player's seat, or your own, a new personal `link` and token. A player is signed out everywhere."""

    seat: Id

    def carry_out(self, write: Write, actor: Person) -> dict[str, str]:
        person, token = actor if self.seat == actor.seat else other_player(write, self.seat), new_secret()
        seat = Seat.objects.filter(id=person.seat)
        if not person.gm:
            seat.update(token=token, account=None)
        elif not seat.exclude(account=None).update(token=token):
            raise Refusal("Set a password first, or this would lock you out.")
        note_change(write, f"{person.name} has a new personal link.")
        return {"link": reverse("personal_link", args=[token])}


class SetInvite(AdminCommand):
    """Withdraw the invitation, and if `open`, make a new one."""

    open: bool = True

    def carry_out(self, write: Write, actor: Person) -> None:
        Campaign.objects.filter(id=write.campaign).update(invite=new_secret() if self.open else None)
        write.membership_changed = True


class RenameCampaign(AdminCommand):
    """Change the campaign's name."""

    name: Name

    def carry_out(self, write: Write, actor: Person) -> None:
        Campaign.objects.filter(id=write.campaign).update(name=self.name)
        write.membership_changed = True


class RenameSeat(AdminCommand):
    """Change your own name at this table."""

    for_players = True
    name: Name

    def carry_out(self, write: Write, actor: Person) -> None:
        if self.name != actor.name:
            _check_name(write, self.name, actor.seat)
            Seat.objects.filter(id=actor.seat).update(name=self.name)
            note_change(write, f"{actor.name} now goes by {self.name}.")
