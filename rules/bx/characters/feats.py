"""Forcing doors, picking locks, disarming traps, and being shot at by traps, by the numbers on the sheet."""

from rules.bx.characters import numbers
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.state.traps import PLAIN_THAC0
from rules.table.system import Check, Feat
from rules.table.table import Table

_SKILLS = {"force": "open_doors", "pick": "open_locks", "disarm": "remove_traps"}


def _chance(book: Book, creature: Creature, feat: Feat) -> int:
    skills = numbers.skills(book, creature.sheet) if isinstance(creature.sheet, Adventurer) else {}
    return skills[_SKILLS[feat]].value if _SKILLS[feat] in skills else 0


def feat_needs(book: Book, creature: Creature, feat: Feat) -> str:
    chance = _chance(book, creature, feat)
    return (f"{chance} in 6" if feat == "force" else f"{chance}%") * bool(chance)


def roll_feat(t: Table, creature: Creature, feat: Feat) -> Check:
    chance, label = _chance(t.book, creature, feat), (numbers.IN_SIX | numbers.THIEF_PERCENTAGES)[_SKILLS[feat]]
    roll = t.roll("1d6" if feat == "force" else "1d100", own=True, name=f"{creature.title}: {label.lower()}")
    return Check(roll.total <= min(chance, 99), [f"{roll.working}, needs {chance} or less"])


def trap_attack(t: Table, target: Creature, bonus: int) -> Check | None:
    if isinstance(target.sheet, StatBlock):
        ac = target.sheet.ac
    else:
        unknown = sum(each.value for each in numbers.protection(t.book, target, shield=True) if each.secret)
        ac = numbers.armour_class(t.book, target, shield=True).value - unknown
    if ac is None:
        return None
    roll, needs = t.roll("1d20", secret=True, own=True, name="The trap's attack"), PLAIN_THAC0 - ac
    hits = roll.total == 20 or (roll.total != 1 and roll.total + bonus >= needs)
    return Check(hits, [], [f"{roll.working} {bonus:+}, needs {needs} against AC {numbers.show_ac(t.book, ac)}"])
