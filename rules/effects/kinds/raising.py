from msgspec.structs import replace

from rules.effects.kinds.condition import condition_from
from rules.effects.registry import Landing, effect_rule
from rules.health.conditions import impose
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.clock import DAY
from rules.state.creature import Creature
from rules.state.effects import Raise
from rules.table.durations import roll_duration
from rules.table.table import Table


def _words(book: Book, effect: Raise) -> str:
    parts = {
        f" of {effect.cause}": effect.cause,
        f" within {effect.rounds} rounds": effect.rounds,
        f" within {effect.days} days for each level above {effect.above_level}": effect.days,
        f", weak for {effect.weak_for}": effect.weak_for,
    }
    return "brings back one who died" + "".join(words for words, holds in parts.items() if holds)


def _why_not(t: Table, hazard: Hazard, effect: Raise, corpse: Creature) -> str:
    """A death whose time was never noted counts as fresh."""
    if not corpse.fall or not corpse.is_dead:
        return f"{corpse.title} is not dead."
    if effect.cause not in corpse.fall.cause.lower():
        return f"{corpse.title} did not die of {effect.cause}."
    limit = effect.rounds * t.book.round_seconds + effect.days * DAY * max(0, hazard.level - effect.above_level)
    is_late = (effect.rounds or effect.days) and t.now - (corpse.fall.from_second or t.now) > limit
    return f"{corpse.title} has been dead too long." if is_late else ""


def _check(t: Table, hazard: Hazard, effect: Raise, aimed: list[Creature]) -> None:
    for reason in (_why_not(t, hazard, effect, each) for each in aimed):
        t.require(not reason, hazard.rule, reason)


@effect_rule(Raise, _words, check=_check)
def raising(t: Table, landing: Landing, effect: Raise) -> None:
    hazard, corpse = landing.hazard, landing.target
    if not corpse.is_dead or (_why_not(t, hazard, effect, corpse) and not t.overrule):
        t.say(f"{corpse.title} is not affected by {hazard.name}.", rule=hazard.rule, about=corpse)
        return
    corpse.fall, corpse.hp, corpse.last_words = None, 1, ""
    t.say(f"{corpse.title} lives again, at 1 HP.", kind="heal", rule=hazard.rule, about=corpse, story=True)
    if effect.weak_for:
        # Without the spell's tags, so that no dispelling shortens it.
        plain = replace(hazard, tags=(), until=t.now + roll_duration(t, effect.weak_for))
        impose(t, corpse, condition_from(t, plain, "raised"))
