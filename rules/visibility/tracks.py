"""How far a fallen creature is from death, as a row of steps. There is one for each rule at 0 HP."""

from typing import Literal

from msgspec import Struct

from rules.engine import system_of
from rules.health.coma import needs_care
from rules.state.book import Book
from rules.state.clock import MINUTE, TURN
from rules.state.creature import Creature
from rules.table.wording import counted, figure

# With death, this many fit a card.
MOST_STEPS = 5


class Step(Struct, omit_defaults=True):
    label: str = ""
    # At the "brink", the next failure kills. A "gap" stands for steps that are left out.
    kind: Literal["safe", "step", "brink", "gap", "death"] = "step"


class Track(Struct):
    steps: list[Step]
    at: int
    words: str


_SAFE, _GAP, _DEATH = Step(kind="safe"), Step("…", "gap"), Step(kind="death")


def _kept(last: int, at: int) -> list[int]:
    """A long track keeps both its ends, and the step that has been reached."""
    run = MOST_STEPS - 2
    if last < MOST_STEPS:
        return [*range(last + 1)]
    if at < run:
        return [*range(run), last]
    return [0, *range(last - run + 1, last + 1)] if at > last - run else [0, at, last]


def _towards_death(labels: list[str], at: int, words: str) -> Track:
    """The last label is the brink."""
    last = len(labels) - 1
    kept = _kept(last, at)
    steps, reached = [], 0
    for place in kept:
        steps += [_GAP] * (place > 0 and place - 1 not in kept)
        reached = len(steps) if place == at else reached
        steps.append(Step(labels[place], "brink" if place == last else "step"))
    return Track([*steps, _DEATH], reached, words)


def _bleeding(hp: int, level: int) -> Track:
    labels = [figure(-lost) for lost in range(level + 1)]
    at = max(0, min(-hp, level))
    # A blow can go past the brink, and the poisoned can be healed above the top.
    labels[at] = figure(hp)
    outlook = "one failed save from death" if at == level else f"{hp + level} more from dying"
    return _towards_death(labels, at, f"At {figure(hp)} HP, {outlook}")


def _mortal_wound(hp: int, blow: int) -> Track:
    """It has no floor, so every step is the brink, and those that were survived trail behind."""
    trail = [figure(each) for each in range(hp, 1, max(1, blow))][: MOST_STEPS - 1] or [figure(hp)]
    return _towards_death(trail[::-1], len(trail) - 1, f"At {figure(hp)} HP, one failed save from death")


def _coma(seconds_left: int) -> Track:
    whole = TURN // MINUTE
    left = max(1, min(whole, -(-seconds_left // MINUTE)))
    labels = [f"{minutes}m" for minutes in range(whole, 0, -1)]
    return _towards_death(labels, whole - left, f"{counted(left, 'minute')} from death")


def track(book: Book, creature: Creature, now: int) -> Track | None:
    """It tells a creature's hit points and level, so it is only for those who may know them."""
    fall, hp = creature.fall, creature.hp
    if not fall or fall.kind == "dead":
        return None
    level = max(1, system_of(book).level(creature))
    if fall.kind in ("bleeding", "poisoned"):
        return _bleeding(hp, level)
    if fall.kind == "mortal":
        return _mortal_wound(hp, fall.blow)
    if needs_care(creature):
        return _coma(fall.from_second - now)
    bleeds = book.choice("zero-hp") == "bleeding"
    if fall.kind == "slain":
        steps = _bleeding(hp, level).steps if bleeds and hp <= -level else [Step(figure(hp)), _DEATH]
        return Track(steps, len(steps) - 1, "Slain")
    escaped = _bleeding(0, level).steps if bleeds else [Step("0"), _DEATH]
    return Track([_SAFE, *escaped], 0, f"Out of danger, at {figure(hp)} HP")
