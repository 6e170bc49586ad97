"""Forcing doors, picking locks and disarming traps, as skill checks."""

from rules.roll_under import numbers
from rules.roll_under.checks import roll_under, terms_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.table.system import Check, Feat
from rules.table.table import Table

_TESTS = {"force": ("body", "Athletic"), "pick": ("mind", "Craft"), "disarm": ("mind", "Craft")}


def feat_needs(book: Book, creature: Creature, feat: Feat) -> str:
    return numbers.percent(sum(each.value for each in terms_of(book, creature, *_TESTS[feat])))


def roll_feat(t: Table, creature: Creature, feat: Feat) -> Check:
    terms = terms_of(t.book, creature, *_TESTS[feat])
    return roll_under(t, terms, secret=False, own=True, name=f"{creature.title}: {feat}")


def trap_attack(t: Table, target: Creature, bonus: int) -> Check | None:
    """A bonus on a d20 has no meaning here."""
    return None
