"""The GM rolls on a table, and brings on the monsters that it names."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.foes import FOES, summon
from rules.log import EVERYONE, GM_ONLY
from rules.prep.drawing import draw
from rules.prep.shelf import entry_of
from rules.refusal import Refusal
from rules.state.library import RandomTable
from rules.table.command import Command, Id
from rules.table.table import STALE, Table

RULE = "tables"


class RollTable(Command):
    """Roll on one of the library's tables, in secret unless `openly`."""

    entry: Id
    openly: bool = False
    modifier: Annotated[int, Meta(ge=-999, le=999)] = 0

    def run(self, t: Table) -> None:
        table = entry_of(t, self.entry, RandomTable)
        drawn, working = draw(t, table, secret=not self.openly, modifier=self.modifier)
        t.game.watch.drawn = drawn
        to, text = EVERYONE if self.openly else GM_ONLY, f"{table.name}: {drawn.text}"
        # The rest of the working names other tables, which stay the GM's.
        t.say(text, kind="roll", rule=RULE, to=to, working=working[:1], secret=working[1:]).speaker = t.actor.name


class BringOnDrawn(Command):
    """Bring on the monsters of the last table rolled, or with `pass_by`, leave them out."""

    token: Id
    hidden: bool = False
    pass_by: bool = False

    def run(self, t: Table) -> None:
        drawn = t.game.watch.drawn
        if not drawn or not drawn.bands or drawn.token != self.token:
            raise Refusal(STALE)
        t.game.watch.drawn = replace(drawn, bands=(), monsters="")
        if self.pass_by:
            t.say(f"Left out: {drawn.monsters}.", kind="edit", to=GM_ONLY)
            return
        for band in drawn.bands:
            summon(t, band.monster, band.count, FOES, self.hidden)
