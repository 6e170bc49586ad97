"""What a power looks like on a map, and whom it catches when it is aimed at a cell."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from rules.effects.registry import powers_in
from rules.grid.cells import ROW
from rules.grid.outlines import Outline
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import FillArea, Power, Wall
from rules.table.table import Table

RULE = "areas"
Aim = Annotated[int, Meta(ge=0, lt=ROW * ROW)] | None
AREAS = ("circle", "square", "cone", "line")
# The map's rules stand above these, and put theirs here.
CATCHERS: list[Callable[[Table, Creature, Power, int, str], list[Creature]]] = []


def _own_outline(power: Power) -> Outline:
    targets = power.targets
    asking = next((effect for effect in power.effects if effect.asks == "spot"), None)
    feet = getattr(asking, "feet", 0)
    if targets.shape and targets.who == "some":
        return Outline(targets.shape, targets.size, targets.width, 0 if targets.with_user else targets.range or feet)
    if isinstance(asking, FillArea):
        return Outline("circle", asking.radius, range=feet)
    if isinstance(asking, Wall):
        return Outline("wall", asking.length, range=feet)
    return Outline("spot", range=feet) if asking else Outline()


def shaped(book: Book, power: Power) -> Power:
    """The power itself, or else the spell that it casts, if only that has an outline."""
    return next((each for each in (power, *powers_in(book, power)) if _own_outline(each).shape), power)


def outline_of(book: Book, power: Power) -> Outline:
    return _own_outline(shaped(book, power))


def is_area(book: Book, power: Power, aim: int | None) -> bool:
    """Whether the map says whom it falls on. That may be nobody, and must never be refused for it."""
    return aim is not None and outline_of(book, power).shape in AREAS


def with_caught(
    t: Table, user: Creature, power: Power, chosen: list[Creature], aim: int | None, name: str
) -> list[Creature]:
    """Those who were chosen, and then whoever else is where it is aimed. Some of those may be hidden."""
    if aim is None:
        return chosen
    if not outline_of(t.book, power).shape:
        raise Refusal(f"{name} is not aimed at a spot. Choose targets instead.", rule=RULE)
    caught = [each for catch in CATCHERS for each in catch(t, user, power, aim, name)]
    if not is_area(t.book, power, aim):
        return chosen
    everyone = [user] * power.targets.with_user + chosen + caught
    return list({each.id: each for each in everyone if each.is_present and not each.is_dead}.values())


def is_attack(book: Book, user: Creature, power: Power | None, aimed: list[Creature], aim: int | None) -> bool:
    """An area is judged by what it does, since who is in it may be a secret."""
    if power and is_area(book, power, aim):
        return shaped(book, power).targets.catches != "allies"
    return any(each.side != user.side for each in aimed)
