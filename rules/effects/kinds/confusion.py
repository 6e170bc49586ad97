from msgspec.structs import replace

from rules.effects.kinds.condition import condition_from
from rules.effects.registry import Landing, effect_rule
from rules.health.conditions import impose
from rules.state.book import Book
from rules.state.effects import Confuse
from rules.table.table import Table

TURNS_ON_FRIENDS = "turns_on_friends"
# By the highest 2d6 that gives it.
_BEHAVIOURS = {
    5: "Confused: attacks the caster's side",
    8: "Confused: does nothing",
    12: "Confused: attacks its own side",
}


def _words(book: Book, effect: Confuse) -> str:
    return f"acts at random, unless it has over {effect.saves_above:g} HD and saves"


@effect_rule(Confuse, _words)
def confusion(t: Table, landing: Landing, effect: Confuse) -> None:
    """For one round. The table rolls the save, so that no round waits on it."""
    hazard, target = landing.hazard, landing.target
    ends = [each.until for each in target.conditions if any(isinstance(it, Confuse) for it in each.effects)]
    if hazard.recurs and ends and all(end is not None and end <= t.now for end in ends):
        return
    if t.system.hit_dice(target) > effect.saves_above:
        save = "spells" if "spells" in t.system.saves else "charm"
        check = t.system.save(t, target, replace(hazard, save=save, magical=True), secret=False, own=False)
        outcome = "keeps" if check.passed else "loses"
        t.say(f"{target.title} {outcome} its wits this round.", rule=hazard.rule, about=target, check=check)
        if check.passed:
            return
    # All can see the outcome, which must not depend on how many secret dice came before it.
    roll = t.roll("2d6", secret=target.hidden)
    made = condition_from(t, hazard, next(name for most, name in _BEHAVIOURS.items() if roll.total <= most))
    made.until, made.bars = (
        t.now + t.book.round_seconds,
        ("attack", "cast", "move") if 6 <= roll.total <= 8 else ("cast",),
    )
    made.tags += (TURNS_ON_FRIENDS,) * (roll.total > 8)
    impose(t, target, made)
    t.entries[-1].secret.append(f"Behaviour {roll}")
