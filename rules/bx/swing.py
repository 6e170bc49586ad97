"""One attack roll as the rules shape it, and the registry of those rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.effects.blows import BlowEffects
from rules.state.book import Book
from rules.state.bx import CharacterClass
from rules.state.creature import Creature
from rules.state.items import Ware
from rules.table.system import Blow, Chip, Modifier, Weapon
from rules.table.table import Table


@dataclass(slots=True)
class Swing:
    attacker: Creature
    target: Creature
    weapon: Weapon
    blow: Blow
    ware: Ware | None
    character_class: CharacterClass | None  # the attacker's, for a character
    situation: dict[str, int]
    thac0: int
    effects: BlowEffects
    to_hit: list[Modifier] = field(default_factory=list)
    defence: list[Modifier] = field(default_factory=list)
    damage: list[Modifier] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    times: int = 1
    shield_counts: bool = True

    def has(self, chip: str) -> int:
        return self.situation.get(chip, 0)

    def weapon_is(self, *qualities: str) -> bool:
        return self.ware is not None and any(each in self.ware.qualities for each in qualities)


Shaper = Callable[[Table, Swing], None]


class AttackRule(NamedTuple):
    shape: Shaper
    chips: tuple[Chip, ...]
    when: str
    unless: str

    def in_force(self, book: Book) -> bool:
        return (not self.when or book.on(self.when)) and not (self.unless and book.on(self.unless))


RULES: list[AttackRule] = []


def attack_rule(*chips: Chip, when: str = "", unless: str = "") -> Callable[[Shaper], Shaper]:
    """Register a rule `when` a switch is on, or the base game's rule that stands `unless` it is."""

    def register(shape: Shaper) -> Shaper:
        RULES.append(AttackRule(shape, chips, when, unless))
        return shape

    return register


def chips(book: Book) -> list[Chip]:
    return [chip for rule in RULES if rule.in_force(book) for chip in rule.chips]
