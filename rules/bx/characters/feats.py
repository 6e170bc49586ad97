"""Forcing doors, picking locks and disarming traps, by the numbers on the sheet."""

from rules.bx.characters import numbers
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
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
