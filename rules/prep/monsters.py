"""The GM's own monsters, in either game."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.encounters import follow_edit
from rules.combat.foes import MOST_MONSTERS
from rules.dice import parse
from rules.dice.notation import LARGEST_STORED, plain_dice
from rules.effects.vetting import check_powers
from rules.prep.looks import carry_look
from rules.prep.shelf import check_note, id_for, note_saved, shelve
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.state.effects import Powers
from rules.state.library import Monster
from rules.state.roll_under import Foe
from rules.table.command import Command, Id, Name, Prose
from rules.table.table import Table


def save_monster(
    t: Table, sheet: StatBlock | Foe, hit_points: Sequence[int] = (), *, entry: str = "", depth: int | None = None
) -> Monster:
    """Add a monster, or replace `entry`. Its usual count is `sheet.appearing`. It writes nothing in the log."""
    check_note(sheet.notes)
    if len(hit_points) > MOST_MONSTERS or not all(1 <= each <= LARGEST_STORED for each in hit_points):
        raise Refusal(f"Give up to {MOST_MONSTERS} hit point totals, each from 1 to {LARGEST_STORED:,}.")
    sheet = replace(t.system.vetted(sheet), hp=plain_dice(sheet.hp), appearing=plain_dice(sheet.appearing))
    if parse(sheet.appearing).term.bounds()[0] < 1:
        raise Refusal("The usual number must always come to 1 or more.")
    monster = Monster(id_for(t, entry, Monster), sheet, tuple(hit_points), depth)
    if isinstance(old := t.game.library.get(monster.id), Monster):
        follow_edit(t, old, monster)
        carry_look(t, old.name, monster.name)
    return shelve(t, monster)


class OwnMonster(Command, kw_only=True):
    entry: Id = ""
    name: Name
    appearing: Name = "1"
    hit_points: Annotated[str, Meta(max_length=600)] = ""
    depth: Annotated[int, Meta(ge=0, le=20)] | None = None
    notes: Prose = ""
    powers: Powers | None = None  # left out, it keeps those that it has

    def save(self, t: Table, sheet: StatBlock | Foe) -> None:
        totals = self.hit_points.replace(",", " ").split()
        if not all(each.isdecimal() for each in totals):
            raise Refusal("Write fixed hit points as whole numbers, such as 7, 5, 4.")
        if not all(power.name for power in self.powers or ()):
            raise Refusal("Give each power a name.")
        check_powers(t, sheet.powers)
        sheet = replace(sheet, appearing=self.appearing, notes=self.notes)
        note_saved(t, save_monster(t, sheet, [int(each) for each in totals], entry=self.entry, depth=self.depth))
