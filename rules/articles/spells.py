"""Spells, and the 3d6 game's traits and manoeuvres."""

from collections.abc import Iterator

from rules.articles.article import Article, Heading, power_lines, stated
from rules.bx.characters.sheet import AdventurerSheet
from rules.bx.tables import BASE_SPELLS, spell_named, spells
from rules.effects.describing import played
from rules.roll_under.sheet import HeroSheet
from rules.state.book import Book
from rules.state.bx import Spell
from rules.state.roll_under import Knack
from rules.table.wording import signed
from rules.visibility import View

_LISTS = {"cleric": "Cleric", "magic_user": "Arcane"}
_KNACKS = {"trait": "Trait", "manoeuvre": "Manoeuvre", "low_spell": "Low Magic", "high_spell": "High Magic"}


def _on_sheets(view: View) -> Iterator[str]:
    for pack in (view.stash, *(sheet.pack for sheet in view.sheets.values())):
        yield from (key for item in pack.items for key in item.spells)
    for sheet in view.sheets.values():
        if isinstance(sheet.numbers, AdventurerSheet) and (magic := sheet.numbers.magic):
            yield from (each.key for each in (*magic.prepared, *magic.preparable, *magic.recipes))
            yield from (each.key for each in magic.spellbook or ())
            if magic.starting_spells_left:
                yield from (each.key for each in spells(view.book) if (each.list, each.level) == ("magic_user", 1))


def readable_spells(view: View) -> list[Spell]:
    """For players: those that the party holds or may choose, their reverses, and any that they see on a creature."""
    if view.book.choice("game") != "bx":
        return []
    if view.gm:
        return spells(view.book)
    held = set(_on_sheets(view))
    seen = {mark.name for side in view.sides for row in side.rows for mark in row.marks}
    every = (BASE_SPELLS | view.book.spells).values()
    return [spell_named(view.book, it.key) for it in every if it.key in held or it.reverses in held or it.name in seen]


def knacks(view: View) -> list[Knack]:
    heroes = (sheet.numbers for sheet in view.sheets.values() if isinstance(sheet.numbers, HeroSheet))
    return [knack for hero in heroes for knack in hero.knacks]


def _brief(spell: Spell) -> str:
    return f"{_LISTS[spell.list]} spell, level {spell.level}"


def spell_headings(view: View) -> list[Heading]:
    return [
        *(Heading("spell", each.key, each.name, each.text, _brief(each)) for each in readable_spells(view)),
        *(Heading("spell", each.id, each.name, "", _KNACKS[each.kind]) for each in knacks(view)),
    ]


def spell_article(view: View, key: str) -> Article:
    book = view.book
    if knack := next((each for each in knacks(view) if each.id == key), None):
        return _knack_article(book, knack)
    spell = spell_named(book, key)
    figures = {
        "Range": spell.range,
        "Duration": spell.duration,
        "In a fight": "needs a hit" * spell.needs_hit,
        "Reverse of": spell.reverses in BASE_SPELLS and spell_named(book, spell.reverses).name,
    }
    return Article(
        kind="spell",
        name=spell.name,
        brief=_brief(spell),
        text=spell.text,
        figures=stated(figures),
        powers=power_lines(book, spell.powers),
        played=played(book, spell.powers),
    )


def _knack_article(book: Book, knack: Knack) -> Article:
    costs = {"low_spell": book.rulings.low_spell_mp, "high_spell": book.rulings.high_spell_mp}
    return Article(
        kind="spell",
        name=knack.name,
        brief=_KNACKS[knack.kind],
        figures=stated({"Modifier": knack.modifier and signed(knack.modifier), "MP": costs.get(knack.kind)}),
        powers=power_lines(book, knack.powers),
    )
