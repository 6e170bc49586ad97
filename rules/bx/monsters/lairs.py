"""A whole lair: its monsters and its treasure."""

from rules.bx.characters.checks import BxCommand
from rules.bx.monsters.treasure import MOST_IN_A_LAIR, shelve_treasure
from rules.combat.bestiary import bestiary_entry_named
from rules.combat.foes import FOES, MOST_MONSTERS, room_for_monsters, summon
from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.table.command import Id, Name, Words
from rules.table.table import Table

RULE = "lairs"
IN_THE_WILDS = 5


def lair_dice(text: str) -> str:
    """Tidied. Nothing, or 0, is no lair."""
    if text.strip() in ("", "0"):
        return ""
    least, most = parse(dice := plain_dice(text)).term.bounds()
    if least < 1 or most > MOST_IN_A_LAIR:
        raise Refusal(f"The number in a lair must always come to between 1 and {MOST_IN_A_LAIR:,}.")
    return dice


class AddLair(BxCommand):
    """Roll how many monsters live in a lair, add them, and put their treasure in the library as a parcel.

    `count` replaces the monster's own dice. A lair in the `wilderness` has five times as many. Those that the table has
    no room for are left in reserve.
    """

    monster: Id
    count: Words = ""
    wilderness: bool = False
    side: Name = FOES
    hidden: bool = False
    alias: Words = ""

    def check_allowed(self, t: Table) -> None:
        self._lair(t)
        if room_for_monsters(t) < 1:
            raise Refusal(f"A table holds {MOST_MONSTERS} monsters, and it is full.")

    def run(self, t: Table) -> None:
        stats, dice = self._lair(t)
        rolled = t.roll(dice, secret=True)
        count = rolled.total * (IN_THE_WILDS if self.wilderness else 1)
        present = min(count, room_for_monsters(t))
        reserve = f" The table has room for {present}, so {count - present} wait in reserve." * (present < count)
        working = [f"Number {rolled}" + f", × {IN_THE_WILDS} in the wilderness" * self.wilderness]
        t.say(f"{stats.name} lair: {count}.{reserve}", kind="edit", rule=RULE, to=GM_ONLY, secret=working)
        summon(t, self.monster, str(present), self.side, self.hidden, self.alias[:60])
        if stats.treasure:
            shelve_treasure(t, stats, count, lair=True)

    def _lair(self, t: Table) -> tuple[StatBlock, str]:
        stats = bestiary_entry_named(t, self.monster).sheet
        if not isinstance(stats, StatBlock) or not (dice := lair_dice(self.count or stats.lair)):
            raise Refusal(f"{stats.name} keeps no lair.", rule=RULE)
        return stats, dice
