"""A B/X caster's spells as they are shown: those that are prepared, and the lists to prepare and learn from."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from rules.articles.spells import readable_spells
from rules.bx.characters.sheet import AdventurerSheet, Magic
from rules.bx.tables import spell_named, spells
from rules.state.bx import Spell
from rules.table.barred import Barred
from rules.table.wording import listed
from rules.visibility import View
from vtt.screen.drawers.registry import Opened

LEARNING_FOLD = "learning"


class Held(NamedTuple):
    spell: Spell
    left: int
    cast: int


class Option(NamedTuple):
    spell: Spell
    ticks: list[bool]  # a box for each copy that could be chosen


class Level(NamedTuple):
    title: str
    room: int  # none for no limit
    chosen: int
    options: list[Option]
    unread: list[Spell]  # those of which the reader knows only the name


class Preparing(NamedTuple):
    creature: str
    name: str
    prepared: str
    levels: list[Level]
    barred: Barred | None


class SpellLists(NamedTuple):
    magic: Magic
    held: list[Held]
    preparing: Preparing | None
    learning: list[Level]


def magic_of(view: View, creature: str) -> Magic | None:
    numbers = view.sheets[creature].numbers
    return numbers.magic if isinstance(numbers, AdventurerSheet) else None


def preparing(opened: Opened, creature: str, name: str) -> Preparing | None:
    view = opened.scene.view
    magic = magic_of(view, creature)
    if not magic or not magic.preparable:
        return None
    copies, levels = Counter(each.key for each in magic.prepared), []
    for level, room in enumerate(magic.slots, 1):
        options = [
            Option(spell_named(view.book, each.key), [copy < copies[each.key] for copy in range(room)])
            for each in magic.preparable
            if each.level == level
        ]
        if room:
            levels.append(Level(f"Level {level}", room, sum(sum(each.ticks) for each in options), options, []))
    why = opened.why_not("prepare_spells", creature=creature, spells=[])
    return Preparing(creature, name, listed(each.name for each in magic.prepared), levels, why)


def _learning(view: View, magic: Magic) -> list[Level]:
    known, readable = {each.key for each in magic.spellbook or ()}, {each.key for each in readable_spells(view)}
    first = magic.starting_spells_left
    unknown = [
        each
        for each in spells(view.book)
        if each.list == "magic_user" and not each.reverses and each.key not in known and (each.level == 1 or not first)
    ]
    levels = []
    for level, group in groupby(sorted(unknown, key=lambda each: each.level), lambda each: each.level):
        of_level = list(group)
        options = [Option(each, [False]) for each in of_level if each.key in readable]
        unread = [each for each in of_level if each.key not in readable]
        levels.append(Level(f"Level {level}", first, 0, options, unread))
    return levels


def spell_lists(opened: Opened, creature: str, name: str, *, editable: bool) -> SpellLists | None:
    view = opened.scene.view
    magic = magic_of(view, creature)
    if not magic:
        return None
    slots = Counter((each.key, each.spent) for each in magic.prepared)
    keys = dict.fromkeys(each.key for each in sorted(magic.prepared, key=lambda each: each.level))
    held = [Held(spell_named(view.book, key), slots[key, False], slots[key, True]) for key in keys]
    if not editable:
        return SpellLists(magic, held, None, [])
    is_learning = magic.spellbook is not None and (magic.starting_spells_left or LEARNING_FOLD in opened.unfolded)
    return SpellLists(magic, held, preparing(opened, creature, name), _learning(view, magic) if is_learning else [])
