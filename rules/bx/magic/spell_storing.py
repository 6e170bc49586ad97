"""An item that turns out to hold spells."""

from collections import Counter

from msgspec.structs import replace

from rules.bx.magic.casting import powers_of_spell
from rules.bx.prep.hoards import random_spells
from rules.bx.tables import classes
from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.gear.enchantments import item_powers
from rules.gear.loot import identify
from rules.state.book import Book
from rules.state.bx import Spell
from rules.state.effects import CastSpell, Power, StoreSpells, Targets
from rules.table.table import Table
from rules.table.wording import listed

MOST = 7


def _words(book: Book, effect: StoreSpells) -> str:
    return f"holds {effect.dice} random spells, which are divine {effect.divine} times in 100"


def _releases(t: Table, spell: Spell, times: int) -> list[Power]:
    """At the lowest level that could cast it."""
    casters = [each for each in classes(t.book).values() if each.spell_list == spell.list]
    level = min(
        (
            kind.first_level + n
            for kind in casters
            for n, row in enumerate(kind.levels)
            if any(row.slots[spell.level - 1 :])
        ),
        default=1,
    )
    uses = powers_of_spell(spell)
    return [
        Power(
            name=(f"{spell.name}: {use.name.lower()}" if len(uses) > 1 else spell.name)[:60],
            targets=Targets(who=use.targets.who, only=("dead",) * use.targets.wants_dead),
            save=use.save,
            uses=times,
            per="ever",
            shares=spell.name,
            effects=(CastSpell(spell.key, level, use.name),),
        )
        for use in uses
    ]


@effect_rule(StoreSpells, _words)
def store_spells(t: Table, landing: Landing, effect: StoreSpells) -> None:
    """They become the item's own powers, so this happens once."""
    wearer = landing.target
    holders = (it for it in wearer.pack.items if any(effect in power.effects for power in item_powers(t.book, it)))
    item = next((each for each in holders if each.equipped), None)
    if not item or not item.truth:
        hand_over(t, landing, f"It {_words(t.book, effect)}.")
        return
    count, divine = t.roll(effect.dice, secret=True).total, t.roll("1d100", secret=True).total <= effect.divine
    stored = random_spells(t, min(max(count, 1), MOST), divine, expert=True)
    others = [each for each in item_powers(t.book, item) if effect not in each.effects]
    added = [power for spell, times in Counter(stored).items() for power in _releases(t, spell, times)]
    item.truth = replace(item.truth, powers=(*others, *added))
    identify(item)
    text = f"{item.known_name} holds {listed(spell.name for spell in stored)}."
    t.say(text, rule=landing.hazard.rule, about=wearer, story=True)
