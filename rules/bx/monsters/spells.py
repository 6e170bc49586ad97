"""The spells that a monster happens to know."""

import re

from msgspec.structs import replace

from rules.bx.tables import spell_named, spells
from rules.effects.registry import Landing, effect_rule
from rules.log import GM_ONLY
from rules.state.book import Book
from rules.state.bx import Spell, StatBlock
from rules.state.creature import Creature
from rules.state.effects import RandomSpells
from rules.table.table import Table
from rules.table.wording import listed

_CASTS = re.compile(r"(?i)\bspells?:|\b(casts|can cast|spell-?cast\w+)\b")
MOST = 30


def _counts(effect: RandomSpells) -> dict[int, int]:
    return {level: count for level, count in enumerate((effect.first, effect.second, effect.third), 1) if count}


def _words(book: Book, effect: RandomSpells) -> str:
    return f"random arcane spells, {listed(f'{count} of level {level}' for level, count in _counts(effect).items())}"


@effect_rule(RandomSpells, _words)
def learn(t: Table, landing: Landing, effect: RandomSpells) -> None:
    monster, learned = landing.target, []
    if not isinstance(monster.sheet, StatBlock):
        return
    for level, count in _counts(effect).items():
        left = [each for each in spells(t.book) if (each.list, each.level, each.reverses) == ("magic_user", level, "")]
        for _ in range(min(count, len(left))):
            learned.append(left.pop(t.roll(f"1d{len(left)}", secret=True).total - 1 if left[1:] else 0))
    monster.sheet = replace(monster.sheet, spells=(*monster.sheet.spells, *(each.key for each in learned))[:MOST])
    names = listed(each.name for each in learned) or "nothing"
    t.say(f"{monster.title} can cast {names}.", rule="spellcasting", about=monster, to=GM_ONLY)


def is_caster(monster: StatBlock) -> bool:
    """Notes count only where they list spells or tell of casting, since many say what spells cannot do to it."""
    attacks = any("spell" in each.name.lower() for routine in monster.routines for each in routine)
    return bool(monster.spells or "spell_user" in monster.tags or attacks or _CASTS.search(monster.notes))


def known_spells(book: Book, monster: StatBlock) -> list[Spell]:
    return [spell_named(book, key) for key in dict.fromkeys(monster.spells)]


def forget(monster: Creature, key: str) -> None:
    """The GM may also have it cast one that it never had."""
    if isinstance(monster.sheet, StatBlock) and key in monster.sheet.spells:
        left = list(monster.sheet.spells)
        left.remove(key)
        monster.sheet = replace(monster.sheet, spells=tuple(left))
