"""All that one reader may look up. Whatever is not here is answered as if there were no such thing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.articles import conditions, items, monsters, spells
from rules.articles.article import Article, Heading, Kind
from rules.gear.arms import UNARMED
from rules.visibility import View
from rules.visibility.rows import Mark, Row
from rules.visibility.sheets import ItemView

MOST_NAMESAKES = 6


class Chapter(NamedTuple):
    title: str
    headings: Callable[[View], list[Heading]]
    article: Callable[[View, str], Article]


CHAPTERS: dict[Kind, Chapter] = {
    "spell": Chapter("Spells", spells.spell_headings, spells.spell_article),
    "monster": Chapter("Monsters", monsters.monster_headings, monsters.monster_article),
    "item": Chapter("Magic items", items.item_headings, items.item_article),
    "gear": Chapter("Gear", items.gear_headings, items.gear_article),
    "condition": Chapter("Conditions", conditions.condition_headings, conditions.condition_article),
}


def contents(view: View, kind: str = "") -> list[Heading]:
    chapters = (each for key, each in CHAPTERS.items() if kind in ("", key))
    return [heading for chapter in chapters for heading in chapter.headings(view)]


def _written(view: View, headings: list[Heading]) -> list[Article]:
    return [CHAPTERS[each.kind].article(view, each.key) for each in headings[:MOST_NAMESAKES]]


def about_item(view: View, item: ItemView) -> list[Article]:
    """With the spells that have been read on it."""
    return [
        items.carried_article(view, item),
        *_written(view, [each for each in contents(view, "spell") if each.key in item.spells] if item.spells else []),
    ]


def _about_mark(view: View, row: Row, mark: Mark) -> list[Article]:
    """With the spell that it is named for."""
    named = [each for each in contents(view, "spell") if each.name == mark.name]
    return [conditions.mark_article(view, row, mark), *_written(view, named)]


def about(view: View, subject: str) -> list[Article]:
    """`subject` is a heading's, or at the table "creature.ID", "state.ID", "mark.ID.PLACE" or "carried.ID"."""
    kind, _, key = subject.partition(".")
    creature, _, place = key.partition(".")
    row = view.row(creature)
    if kind == "carried":
        return next((about_item(view, item) for item in items.carried(view) if item.id == key), [])
    if kind == "creature" and row and not row.is_character:
        return [monsters.monster_article(view, row.id)]
    if kind == "state" and row and row.down:
        return [conditions.state_article(view, row)]
    if kind == "mark" and row:
        return next((_about_mark(view, row, mark) for at, mark in enumerate(row.marks) if str(at) == place), [])
    return _written(view, [each for each in contents(view, kind) if each.key == key]) if kind else []


def about_weapon(view: View, creature: str, key: str) -> list[Article]:
    """By its key on a character's card. One that names no item is for the pair in hand."""
    if key == UNARMED.key:
        return [Article(kind="gear", name=UNARMED.name, brief="Bare hands", figures={"Damage": UNARMED.hint})]
    pack = view.sheets[creature].pack.items if creature in view.sheets else []
    named = [item for item in pack if item.id in key.split(":")]
    in_hand = [item for item in pack if item.equipped and item.kind == "weapon"]
    return [items.carried_article(view, item) for item in named or in_hand]


def _at_the_table(view: View, wanted: str) -> Iterator[Article]:
    for row in monsters.monsters_seen(view):
        if row.name.casefold() == wanted:
            yield monsters.monster_article(view, row.id)
    for item in items.carried(view):
        if wanted in (item.name.casefold(), item.truth and item.truth.name.casefold()):
            yield items.carried_article(view, item)
    for row in (row for side in view.sides for row in side.rows):
        yield from (conditions.mark_article(view, row, each) for each in row.marks if each.name.casefold() == wanted)


def called(view: View, name: str) -> list[Article]:
    """All that go by a name, as Shield and the two Hold Persons do. What is at the table stands for the book's."""
    wanted = name.casefold()
    found: list[Article] = []
    for article in _at_the_table(view, wanted):
        if article not in found and len(found) < MOST_NAMESAKES:
            found.append(article)
    kinds, names = {each.kind for each in found}, (wanted, monsters.unnumbered(wanted))
    rest = [each for each in contents(view) if each.name.casefold() in names and each.kind not in kinds]
    return found + _written(view, rest)
