"""Mercenaries on the table, and their losses."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.foes import LEAVING, MOST_MONSTERS, bring_on
from rules.gear.wares import ware
from rules.refusal import Refusal
from rules.state.creature import PARTY, Creature
from rules.state.game import Game
from rules.state.hirelings import Hireling
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.town.trades import listed_trades
from rules.town.wages import hireling_named, keep, title

RULE = "mercenaries"


def on_the_table(game: Game, troops: Hireling) -> list[str]:
    return [key for key in troops.fielded if key in game.creatures]


class FieldTroops(Command):
    """Put `count` mercenaries on the table, on the party's side. With no count, all who are not there yet."""

    hireling: Id
    count: Annotated[int, Meta(ge=1, le=MOST_MONSTERS)] | None = None

    def order(self, t: Table) -> tuple[Hireling, int]:
        troops = hireling_named(t, self.hireling)
        if troops.kind != "mercenary" or troops.left:
            raise Refusal("Only mercenaries who are in service take the field.", rule=RULE)
        waiting = troops.count - len(on_the_table(t.game, troops))
        if waiting < 1:
            raise Refusal("They are all on the table.", rule=RULE)
        return troops, min(self.count or waiting, waiting)

    def check_allowed(self, t: Table) -> None:
        self.order(t)
        t.require(not t.game.crawl.depth, RULE, "Mercenaries do not go into dungeons.")

    def run(self, t: Table) -> None:
        (troops, count), before = self.order(t), set(t.game.creatures)
        trade = listed_trades()[troops.trade]
        sheet = t.system.soldier(trade, [kind for key in trade.arms if (kind := ware(t.book, key))])
        bring_on(t, sheet, troops.name, sheet.hp, str(count), PARTY, hidden=False)
        arrived = (key for key in t.game.creatures if key not in before)
        keep(t, replace(troops, fielded=(*on_the_table(t.game, troops), *arrived)))


def _strike_off_the_dead(t: Table, leaving: list[Creature], field_held: bool) -> None:
    dead = {each.id for each in leaving if each.is_dead}
    for troops in list(t.game.hirelings.values()):
        if lost := len(dead.intersection(troops.fielded)):
            living = max(0, troops.count - lost)
            t.say(f"{title(troops)}: {lost} dead, and {living} left on the payroll.", rule=RULE)
            keep(t, replace(troops, count=living or troops.count, left=troops.left or not living))


LEAVING.append(_strike_off_the_dead)
