"""What follows from Body and Mind."""

from itertools import product
from typing import ClassVar

from rules.effects.lasting import in_play, terms
from rules.effects.protection import from_armour, from_charms, is_on_the_sheet
from rules.gear.loads import hauled
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.roll_under import Foe, Hero
from rules.table.command import Command
from rules.table.system import Modifier

HEX_FEET = 5
COINS_A_HEX, MOST_HAULED = 200, 1_600
_TOTALS = [sum(dice) for dice in product(range(1, 7), repeat=3)]


class RollUnderCommand(Command):
    game: ClassVar[str] = "three-d6"


def hero(creature: Creature) -> Hero:
    if not isinstance(creature.sheet, Hero):
        raise Refusal(f"{creature.title} has no character sheet.")
    return creature.sheet


def stats(creature: Creature) -> Hero | Foe:
    assert isinstance(creature.sheet, Hero | Foe)
    return creature.sheet


def score(sheet: Hero | Foe, attribute: str) -> int:
    if attribute == "body":
        return sheet.body
    return sheet.mind + (sheet.extra_perception if attribute == "perception" and isinstance(sheet, Hero) else 0)


def most_mp(sheet: Hero) -> int:
    return sheet.mind + sheet.extra_mp


def armour(book: Book, creature: Creature) -> list[Modifier]:
    sheet = stats(creature)
    if isinstance(sheet, Foe):
        return [Modifier("hide and armour", sheet.defence)]
    return from_armour(book, creature, lambda ware: book.rulings.armour.get(ware.key, 0))


def armour_value(book: Book, creature: Creature) -> int:
    return sum(each.value for each in armour(book, creature) if not each.secret)


def defence(book: Book, creature: Creature, passing: list[Modifier] | None = None) -> list[Modifier]:
    """`passing` is what lasting effects give against one blow, if there is one."""
    if passing is None:
        passing = terms(
            (each for each in in_play(book, creature) if not is_on_the_sheet(*each)), lambda effect: effect.defence
        )
    return [each for each in (*armour(book, creature), *from_charms(book, creature), *passing) if each.value]


def known_defence(book: Book, creature: Creature) -> int:
    return sum(each.value for each in defence(book, creature) if not each.secret)


def hexes(book: Book, creature: Creature) -> tuple[int, int]:
    """In combat, and out of it."""
    sheet, value = stats(creature), armour_value(book, creature)
    burden = sheet.burden + hauled(book, creature) // COINS_A_HEX if isinstance(sheet, Hero) else 0
    return max(0, sheet.body - value // 2 - burden), max(0, sheet.body * 5 - value - burden * 5)


def load_steps(book: Book, creature: Creature) -> list[int]:
    return [*range(COINS_A_HEX - 1, MOST_HAULED, COINS_A_HEX), MOST_HAULED]


def chance(target: int) -> float:
    return sum(total <= target for total in _TOTALS) / len(_TOTALS)


def percent(target: int) -> str:
    return f"{chance(target):.1%}"


def band(book: Book, margin: int) -> str:
    bands = book.rulings.bands
    return next((name for least, name in bands if margin >= least), bands[-1][1])
