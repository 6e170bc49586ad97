"""Connecting Discord, and seeing to notices that are not getting through. All of it is outside undo."""

import re
from datetime import timedelta
from typing import Annotated

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Meta

from rules.refusal import Forbidden, Refusal
from rules.table.command import Id
from rules.table.table import Person
from vtt.actions import destinations
from vtt.actions.seating import note_change
from vtt.actions.write import AdminCommand, Write
from vtt.models import Destination, Seat
from vtt.notify.discord import Discord, webhook
from vtt.storage import outbox


def _destinations(write: Write) -> QuerySet[Destination]:
    write.membership_changed = True
    return Destination.objects.filter(campaign_id=write.campaign)


def _webhook(write: Write) -> Destination:
    if found := _destinations(write).filter(channel=Discord.name).first():
        return found
    raise Refusal("Discord is not connected.")


class ConnectDiscord(AdminCommand):
    """Copy what every player may see to the Discord webhook at `address`, in place of any other.

    `thread` is the link or id of a thread in its channel. The address is never given back.
    """

    address: str
    thread: str = ""

    def carry_out(self, write: Write, actor: Person) -> None:
        address = webhook.address_with_thread(Discord().checked(self.address), self.thread)
        destinations.remove(write, channel=Discord.name)
        added = destinations.add(write, Discord.name, address)
        _destinations(write).filter(id=added.id).update(testing=True)
        note_change(write, "From now on, what everyone at the table can read is copied to Discord.")


class DisconnectDiscord(AdminCommand):
    """Forget the webhook, and whatever had yet to be sent to it."""

    def carry_out(self, write: Write, actor: Person) -> None:
        destinations.remove(write, id=_webhook(write).id)
        note_change(write, "The table is no longer copied to Discord.")


class TryDiscord(AdminCommand):
    """Send a test message, even to a webhook that had stopped. A wait that Discord asked for still holds."""

    def carry_out(self, write: Write, actor: Person) -> None:
        found = _webhook(write)
        if not (found.testing and found.notices.exists()):
            test = webhook.notice(webhook.Part("This is a test from Rushlight."), held=timedelta())
            write.statements += outbox.insertion([(found.id, test)])
        again = {"testing": True, "stopped": False, "trouble": "", "retry_at": timezone.now()}
        _destinations(write).filter(id=found.id).update(**again)


class SetDiscordUser(AdminCommand):
    """Give the Discord `user` id by which you are mentioned when the table waits on you, or "" for none.

    The GM may give another `seat`'s.
    """

    for_players = True
    user: Annotated[str, Meta(max_length=60)]
    seat: Id = ""

    def carry_out(self, write: Write, actor: Person) -> None:
        seat = self.seat or actor.seat
        if seat != actor.seat and not actor.gm:
            raise Forbidden("Only the GM can do that for someone else.")
        if seat not in write.before.membership.tokens:
            raise Refusal("That player is not at this table.")
        if self.user and not (re.fullmatch(r"[1-9][0-9]{16,18}", self.user) and int(self.user) < 2**63):
            raise Refusal("A Discord user ID is a number of 17 to 19 digits, and not the name.")
        Seat.objects.filter(id=seat).update(discord_user=self.user)
        write.membership_changed = True


class ResumeNotices(AdminCommand):
    """Send notices again, after a backup's restoring has paused them."""

    def carry_out(self, write: Write, actor: Person) -> None:
        _destinations(write).filter(trouble=outbox.PAUSED).update(stopped=False, trouble="")


class DismissPushTrouble(AdminCommand):
    """Forget the devices that notices can no longer reach. One that is still tried is reported if it fails again."""

    def carry_out(self, write: Write, actor: Person) -> None:
        devices = _destinations(write).exclude(seat=None).exclude(trouble=outbox.PAUSED)
        devices.filter(stopped=True).delete()
        devices.update(trouble="")
