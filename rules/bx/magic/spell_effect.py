"""The kind of effect that casts one of the book's spells, for items and monsters."""

from msgspec.structs import replace

from rules.bx.magic.casting import powers_of_spell, take_effect, targets_of
from rules.bx.tables import BASE_SPELLS
from rules.effects.choices import use_named
from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Spell
from rules.state.effects import CastSpell, Power
from rules.table.table import Table


def _spell(book: Book, effect: CastSpell) -> Spell | None:
    return book.spells.get(effect.spell) or BASE_SPELLS.get(effect.spell)


def _words(book: Book, effect: CastSpell) -> str:
    spell = _spell(book, effect)
    use, level = f" ({effect.use.lower()})" * bool(effect.use), f" at level {effect.level}" * bool(effect.level)
    return f"casts {spell.name if spell else effect.spell}{use}{level}"


def _inside(book: Book, effect: CastSpell) -> list[Power]:
    """A spell that is cast in this way casts no further one, so that none can cast itself for ever."""
    spell = _spell(book, effect)
    powers = powers_of_spell(spell) if spell else ()
    named = [each for each in powers if effect.use.casefold() in each.name.casefold()] or powers
    return [replace(each, effects=tuple(it for it in each.effects if not isinstance(it, CastSpell))) for each in named]


@effect_rule(CastSpell, _words, once=True, inside=_inside)
def cast_spell(t: Table, landing: Landing, effect: CastSpell) -> None:
    """The outer power's duration and save, where it has them, replace the spell's."""
    hazard, user, spell = landing.hazard, landing.target, _spell(t.book, effect)
    chosen = [t.game.creatures[key] for key in hazard.aimed]
    try:
        if not spell:
            raise Refusal("The book has no such spell.")
        power = use_named(_inside(t.book, effect), "", user, chosen, spell.name)
        aimed = chosen if chosen and power.targets.who != "none" else targets_of(t, user, spell, power, [], hazard)
    except Refusal as refusal:
        hand_over(t, landing, f"It {_words(t.book, effect)}. {refusal.message}")
        return
    save = hazard.save if hazard.save and power.save else power.save
    power = replace(
        power, save=save if save in t.system.saves else "", duration=power.duration * (hazard.until is None)
    )
    take_effect(t, user, power, aimed, replace(hazard, level=effect.level or hazard.level, aimed=(), effects=()))
