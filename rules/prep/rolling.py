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
        drawn, working = draw(t, table, secret=not self.openly, modifier=self.modifier, own=True)
        watch = t.game.watch
        # Rolling a table again takes the place of its last result, and of no other's.
        waiting = [*watch.drawn_before, *filter(None, [watch.drawn])]
        watch.drawn_before = [each for each in waiting if each.bands and each.table != drawn.table]
        watch.drawn = drawn
        to, text = EVERYONE if self.openly else GM_ONLY, f"{table.name}: {drawn.text}"
        # The rest of the working names other tables, which stay the GM's.
        t.say(text, kind="roll", rule=RULE, to=to, working=working[:1], secret=working[1:]).speaker = t.actor.name


class BringOnDrawn(Command):
    """Bring on the monsters that a table gave, or with `pass_by`, leave them out."""

    token: Id
    hidden: bool = False
    pass_by: bool = False

    def run(self, t: Table) -> None:
        watch = t.game.watch
        drawn = next((each for each in (watch.drawn, *watch.drawn_before) if each and each.token == self.token), None)
        if not drawn or not drawn.bands:
            raise Refusal(STALE)
        if drawn is watch.drawn:
            watch.drawn = replace(drawn, bands=(), monsters="")
        else:
            watch.drawn_before.remove(drawn)
        if self.pass_by:
            t.say(f"Left out: {drawn.monsters}.", kind="edit", to=GM_ONLY)
            return
        for band in drawn.bands:
            summon(t, band.monster, band.count, FOES, self.hidden)
