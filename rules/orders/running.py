"""Running a round from orders."""

from rules.combat.rounds import Advance, current_fight
from rules.table.command import Command, Id
from rules.table.table import Table


class RunRound(Command):
    """Play the rest of the round. It stops for what needs the GM, and goes on from there when it is sent again.

    `token` is the fight's. With `skip_absent`, characters with neither orders nor standing orders hold.
    `unattended` is for when no GM is there: it skips the absent too, and goes past nothing that waits for the GM.
    """

    token: Id
    skip_absent: bool = False
    unattended: bool = False

    def check_allowed(self, t: Table) -> None:
        current_fight(t, self.token)

    def run(self, t: Table) -> None:
        Advance(self.token).run(t)
