from msgspec.structs import replace

from rules.combat.bestiary import search_bestiary
from rules.effects.kinds.condition import condition_from
from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.effects.triggers import FOLLOW_UPS
from rules.health.conditions import impose, lift
from rules.refusal import Refusal
from rules.state.afflictions import Condition, Hazard
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.state.effects import Polymorph
from rules.state.roll_under import Foe
from rules.table.table import Table

KEY = "polymorphed"


def _words(book: Book, effect: Polymorph) -> str:
    form = effect.form.replace("_", " ") or "a chosen creature"
    if effect.whole:
        return f"becomes {form} in all but hit points, of up to twice its Hit Dice"
    return f"takes the body of {form}, of up to the user's level in Hit Dice, and cannot cast"


def _form(t: Table, hazard: Hazard, effect: Polymorph) -> StatBlock | Foe | None:
    """A player's words are never matched against the GM's own monsters."""
    words = (effect.form or hazard.choice).strip().casefold()
    bestiary = t.system.bestiary(t.game.library if t.actor.gm or effect.form else {})
    found = [each for key, each in bestiary.items() if words in (key.casefold(), each.name.casefold())]
    found = found or list(search_bestiary(bestiary, words).values())
    return found[0].sheet if words and found else None


def _check(t: Table, hazard: Hazard, effect: Polymorph, aimed: list[Creature]) -> None:
    form = _form(t, hazard, effect)
    if hazard.choice and not form:
        raise Refusal(f"The bestiary has no “{hazard.choice}”. Name a creature, such as wolf.", rule=hazard.rule)
    if form and not effect.whole:
        t.require(t.level_of(form) <= hazard.level, hazard.rule, f"{form.name} has too many Hit Dice.")


def _turn_back(t: Table, creature: Creature, condition: Condition) -> None:
    creature.sheet = condition.true_form or creature.sheet


@effect_rule(Polymorph, _words, check=_check, end=_turn_back)
def polymorph(t: Table, landing: Landing, effect: Polymorph) -> None:
    """A monster's sheet is swapped. A character keeps theirs, and fights and moves as the form does."""
    hazard, target, form = landing.hazard, landing.target, _form(t, landing.hazard, effect)
    if not form:
        hand_over(t, landing, f"{target.title} {_words(t.book, effect)}.")
        return
    if t.level_of(form) > (2 * t.system.level(target) if effect.whole else hazard.level) and not t.overrule:
        t.say(f"{target.title} is not affected by {hazard.name}.", rule=hazard.rule, about=target)
        return
    if earlier := target.condition(KEY):
        lift(t, target, earlier)
    made, own = condition_from(t, hazard, KEY), target.sheet
    made.name, made.effects = f"{made.name}: {form.name.lower()}", (effect,)
    made.bars = () if effect.whole and not target.is_character else ("cast",)
    if isinstance(own, StatBlock) and isinstance(form, StatBlock) and not effect.whole:
        made.true_form, target.sheet = own, replace(own, ac=form.ac, routines=form.routines, move=form.move)
    elif isinstance(own, StatBlock | Foe):
        made.true_form, target.sheet = own, form
    elif isinstance(own, Adventurer) and isinstance(form, StatBlock):
        made.form = StatBlock(name=form.name, ac=form.ac, routines=form.routines, move=form.move)
    impose(t, target, made)
    if target.is_character and (effect.whole or not made.form):
        hand_over(t, landing, f"{target.title} has the figures, powers and mind of a {form.name.lower()}.")


def _revert_the_dead(t: Table) -> None:
    for creature in t.game.creatures.values():
        if creature.conditions and creature.is_dead and (condition := creature.condition(KEY)):
            lift(t, creature, condition)


FOLLOW_UPS.append(_revert_the_dead)
