"""What must be asked before a power is used: which use of it, and which door, spot or form."""

from collections.abc import Sequence

from rules.effects.outlines import outline_of, shaped
from rules.effects.registry import RULES, effects_in
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Power
from rules.table.system import Use
from rules.table.table import Table


def use_of(book: Book, power: Power) -> Use:
    asking = next((effect for effect in effects_in(book, power) if effect.asks), None)
    outline = outline_of(book, power)
    return Use(
        power.name,
        power.targets.who,
        asking.asks if asking else "",
        getattr(asking, "feet", 0),
        power.targets.wants_dead,
        shape=outline.shape,
        size=outline.size,
        width=outline.width,
        range=outline.range,
        catches=shaped(book, power).targets.catches,
    )


def check_choice(t: Table, power: Power, hazard: Hazard, aimed: list[Creature]) -> None:
    """Refuse what would be wasted. Only for a power that its user knows, since a refusal tells what it does."""
    for effect in effects_in(t.book, power):
        if check := RULES[type(effect)].check:
            check(t, hazard, effect, aimed)


def use_named(powers: Sequence[Power], words: str, user: Creature, chosen: list[Creature], name: str) -> Power:
    """By its name or a part of it. With none given, the first that suits what anyone can see of the targets."""
    if not words:
        return min(powers, key=lambda power: _misfit(power, user, chosen))
    wanted = words.casefold()
    found = [each for each in powers if each.name.casefold() == wanted]
    found = found or [each for each in powers if wanted in each.name.casefold()]
    if len(found) == 1 or len(powers) == 1:
        return (found or powers)[0]
    raise Refusal(f"Say which use of {name}: {' or '.join(each.name.lower() for each in powers)}.")


def _misfit(power: Power, user: Creature, chosen: list[Creature]) -> tuple[bool, ...]:
    targets, hostile = power.targets, any(each.side != user.side for each in chosen)
    return (
        targets.wants_dead != any(each.is_dead for each in chosen),
        targets.who == "one" and len(chosen) > 1,
        targets.who == "none" and bool(chosen),
        hostile and not power.save and targets.who != "some",
    )
