from msgspec.structs import replace

from rules.effects.registry import Landing, effect_rule
from rules.effects.resistance import damage_taken
from rules.effects.throwing import throw
from rules.effects.triggers import after_blast
from rules.health.damage import hurt
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.effects import Damage
from rules.table.table import Table

MOST_DICE = 200


def _words(book: Book, effect: Damage) -> str:
    kind = f"{effect.type} damage".strip()
    if effect.dice == "hp":
        return f"{kind} equal to its hit points"
    return f"{effect.dice} {kind}" + " for each level" * effect.per_level


def _roll(t: Table, hazard: Hazard, effect: Damage) -> Damage:
    if effect.dice == "hp":
        source = t.game.creatures.get(hazard.source)
        return replace(effect, dice=str(max(1, source.hp if source else 1)))
    dice = effect.dice
    if effect.per_level:
        count, d, rest = dice.partition("d")
        plain = d and rest.isdecimal() and (count or "1").isdecimal()
        dice = f"{min(int(count or 1) * hazard.level, MOST_DICE)}d{rest}" if plain else f"({dice})*{hazard.level}"
    if dice.isdecimal():
        return effect
    roll = throw(t, hazard, "damage", dice)
    return replace(effect, dice=str(min(max(1, roll.total), 9_999)), per_level=False, faces=roll.faces)


@effect_rule(Damage, _words, roll=_roll)
def damage(t: Table, landing: Landing, effect: Damage) -> None:
    hazard, target = landing.hazard, landing.target
    # One that was not rolled with its power has no line yet to carry the working.
    line = t.say("", kind="hit", rule=hazard.rule, about=target)
    effect, tags = _roll(t, hazard, effect), {*hazard.tags, effect.type} - {""}
    whole = int(effect.dice)
    amounts = whole, damage_taken(t.book, target, whole, tags, effect.faces)
    expected, dealt = (each // 2 if landing.saved and effect.on_save == "half" else each for each in amounts)
    source = "" if landing.secret else f" from {hazard.name}"
    if not dealt:
        line.kind, line.text, line.hp_change = "miss", f"{target.title} takes no harm{source}.", 0
        if landing.secret or hazard.recurs:
            t.entries.remove(line)
    else:
        # A character's hit points are in plain view. What a monster resists is not.
        told = dealt if target.is_character else expected
        line.text, line.hp_change = f"{target.title} takes {told}{source}.", -told
        line.secret += [f"With resistances, {dealt} of {expected}"] * (dealt != expected)
        hurt(t, target, dealt, "wounds" if landing.secret else hazard.name, tags=tags)
    after_blast(t, target, tags)
