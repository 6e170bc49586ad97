"""Monsters. Players read how one looks, by the name that they have been given for it, and never its figures."""

import re
from collections.abc import Mapping
from functools import cache

from rules.articles.article import Article, Heading, power_lines, stated
from rules.bx.characters.sheet import MonsterSheet, monster_sheet
from rules.bx.monsters.particulars import written_alignments
from rules.bx.tables import descriptions, spell_named, stat_blocks
from rules.effects.describing import played
from rules.engine import system_of
from rules.roll_under.sheet import FoeSheet
from rules.state.book import Book
from rules.state.bx import StatBlock
from rules.state.roll_under import Foe
from rules.table.system import BestiaryEntry
from rules.table.wording import figure, listed
from rules.visibility import View
from rules.visibility.rows import Row

_SAVES = ("death", "wands", "paralysis", "breath", "spells")


@cache
def _keys_by_name() -> dict[str, str]:
    """A hydra or a vampire may be met without the Hit Dice that are in its brackets."""
    names = [(each.name.casefold(), key) for key, each in stat_blocks().items()]
    return {name.partition(" (")[0]: key for name, key in reversed(names)} | dict(names)


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def monsters_seen(view: View) -> list[Row]:
    return [row for side in view.sides for row in side.rows if not row.is_character]


def _looks(view: View, name: str) -> str:
    key = _keys_by_name().get(unnumbered(name).casefold()) if view.book.choice("game") == "bx" else None
    return descriptions()[key].looks if key else ""


def monster_text(stats: StatBlock | Foe) -> str:
    about = descriptions().get(stats.key) if isinstance(stats, StatBlock) else None
    return about.text if about else ""


def _bestiary(view: View) -> Mapping[str, BestiaryEntry]:
    return system_of(view.book).bestiary(view.library.entries if view.library else {})


def monster_headings(view: View) -> list[Heading]:
    if view.gm:
        return [
            Heading("monster", key, each.name, monster_text(each.sheet), each.summary)
            for key, each in _bestiary(view).items()
        ]
    met = {unnumbered(row.name): row.id for row in monsters_seen(view)}
    return [Heading("monster", key, name, _looks(view, name)) for name, key in met.items()]


def monster_article(view: View, key: str) -> Article:
    """By its key in the bestiary, or the id of one at the table."""
    row = view.row(key)
    if not row:
        return _whole(view.book, _bestiary(view)[key].sheet)
    if view.gm and isinstance(numbers := view.sheets[key].numbers, MonsterSheet | FoeSheet):
        return _whole(view.book, numbers.stats)
    return as_seen(view, row.name)


def as_seen(view: View, name: str) -> Article:
    text = _looks(view, name) or "Only the GM can say more of it."
    return Article(kind="monster", name=unnumbered(name), brief="Creature", text=text)


def _whole(book: Book, stats: StatBlock | Foe) -> Article:
    figures = _stat_block(book, stats) if isinstance(stats, StatBlock) else _foe(stats)
    return Article(
        kind="monster",
        name=stats.name,
        brief="Monster",
        text=monster_text(stats),
        figures=stated({**figures, "Notes": stats.notes}),
        powers=power_lines(book, stats.powers),
        played=played(book, stats.powers) if stats.powers else None,
        secret=True,
    )


def _stat_block(book: Book, stats: StatBlock) -> dict[str, object]:
    sheet = monster_sheet(book, stats)
    return {
        "Hit Dice": stats.hd + "*" * stats.stars,
        "AC": sheet.ac,
        "Attacks": " or ".join(sheet.attacks) or "none",
        "Bonus" if book.choice("ac") == "ascending" else "THAC0": sheet.thac0,
        "Move": f"{stats.move} ({stats.move // 3}) ft",
        "Saves": ", ".join(f"{name} {needs}" for name, needs in zip(_SAVES, stats.saves, strict=True)),
        "Spells": listed(spell_named(book, key).name for key in stats.spells),
        "Morale": stats.morale or "varies",
        "Alignment": written_alignments(stats.alignments),
        "Appearing": stats.appearing + f", or {stats.lair} in a lair" * bool(stats.lair),
        "Treasure": "; ".join(stats.treasure),
        "XP": figure(stats.xp),
    }


def _foe(stats: Foe) -> dict[str, object]:
    return {
        "Body": stats.body,
        "Mind": stats.mind,
        "HP": stats.hp,
        "Attack": f"{stats.attack.capitalize()}: {stats.body + stats.skill} or less, {stats.damage}",
        "Defence": str(stats.defence),
        "Appearing": stats.appearing,
    }
