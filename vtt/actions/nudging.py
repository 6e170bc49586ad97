"""Reminding players that the table is waiting."""

from rules.log import Audience, Entry
from rules.refusal import Refusal
from rules.table.command import Id
from rules.table.table import Person
from vtt.actions.seating import other_player
from vtt.actions.write import AdminCommand, Write
from vtt.storage import nudges


class Nudge(AdminCommand):
    """Remind a player that they are wanted, or with no `seat`, all who are waited on."""

    lock_first = False
    seat: Id = ""

    def carry_out(self, write: Write, actor: Person) -> None:
        seats = [self.seat] if self.seat else _waited_on(write)
        people = [other_player(write, seat) for seat in seats]
        lately = nudges.nudged_lately(write.campaign, write.at)
        if barred := nudges.why_no_nudge(seats, lately):
            raise Refusal(barred.reason)
        write.log([_line(write, actor, each) for each in people if each.seat not in lately])


def _waited_on(write: Write) -> list[str]:
    state = write.before
    return [each.seat for each in state.membership.people if not each.gm and state.scene(each).view.wanted]


def _line(write: Write, actor: Person, player: Person) -> Entry:
    """Its words come from the player's own view."""
    wanted = "".join(f" {each.words}." for each in write.before.scene(player).view.wanted)
    return Entry(
        audience=Audience(gm=True, seats=(player.seat,)),
        kind="nudge",
        speaker=actor.name,
        aside=f"to {player.name}",
        text=f"The table is waiting on you.{wanted}",
    )
