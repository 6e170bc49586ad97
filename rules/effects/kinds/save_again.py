from msgspec.structs import replace

from rules.effects.registry import passive_rule
from rules.effects.triggers import FOLLOW_UPS
from rules.health.conditions import lift
from rules.log import GM_ONLY
from rules.state.afflictions import Condition, Hazard
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.clock import DAY
from rules.state.creature import Creature
from rules.state.effects import SaveAgain
from rules.table.table import Table

MOST_AT_ONCE = 400


def _words(book: Book, effect: SaveAgain) -> str:
    return "a new save each month, week or day, for INT up to 8, up to 12 or higher"


def _interval(creature: Creature) -> int:
    """A monster counts as of average wits."""
    score = creature.sheet.abilities["int"] if isinstance(creature.sheet, Adventurer) else 10
    return DAY * (30 if score <= 8 else 7 if score <= 12 else 1)


def _try(t: Table, creature: Creature, condition: Condition, effect: SaveAgain) -> None:
    step = _interval(creature)
    due, save = effect.due or t.now + step, effect.save or "spells"
    threat = Hazard(condition.name.lower(), save, rule="spell-effects", magical=True, tags=condition.tags)
    for _ in range(MOST_AT_ONCE):
        if due > t.now or save not in t.system.saves:
            break
        check, due = t.system.save(t, creature, threat, secret=True, own=False), due + step
        text = f"{creature.title} {'breaks free' if check.passed else 'fails to break free'}: {threat.name}."
        t.say(text, rule=threat.rule, about=creature, to=GM_ONLY, check=check)
        if check.passed:
            lift(t, creature, condition)
            return
    condition.effects = tuple(replace(effect, due=due) if each is effect else each for each in condition.effects)


def _roll_those_due(t: Table) -> None:
    for creature in list(t.game.creatures.values()):
        for condition in list(creature.conditions):
            effect = next((each for each in condition.effects if isinstance(each, SaveAgain)), None)
            if effect and effect.due <= t.now and creature.is_active:
                _try(t, creature, condition, effect)


passive_rule(SaveAgain, _words)
FOLLOW_UPS.append(_roll_those_due)
