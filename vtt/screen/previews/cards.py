"""What was read, as the fields of the commands that would keep it."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from rules.bx.monsters.particulars import written_alignments
from rules.bx.tables import classes
from rules.bx.tables.monster_powers import common_powers
from rules.effects.describing import power_words
from rules.gear.lists import read_list
from rules.gear.names import meaning, no_effect
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.effects import Power
from vtt.readers.findings import Character, Findings, Monster, RandomTable
from vtt.readers.monsters.attacks import write_attacks
from vtt.readers.monsters.naming import singular
from vtt.readers.tables.typed import write_rows

_HP_A_DIE = 4.5
_WRONG_GAME = (
    "B/X monsters and characters do not fit this campaign, which plays the 3d6 game. "
    "Tables work here, and you can make 3d6 foes under Foes."
)


class Card(NamedTuple):
    kind: str
    fields: dict[str, object]
    warnings: list[str]


class TakenPower(NamedTuple):
    name: str
    words: str
    json: str  # what its tick sends; none for one that comes and goes with a kind


class Preview(NamedTuple):
    cards: list[Card]
    remarks: list[str]


def preview_of(book: Book, found: Findings) -> Preview:
    tables = [table_card(each) for each in found.tables]
    if book.choice("game") != "bx" and (found.monsters or found.characters):
        return Preview(tables, [*found.warnings, _WRONG_GAME])
    cards = [
        *(monster_card(book, each) for each in found.monsters),
        *(_character(book, each) for each in found.characters),
        *tables,
    ]
    return Preview(cards, found.warnings)


def _words(name: str) -> frozenset[str]:
    return frozenset(name.lower().replace(",", " ").replace("-", " ").replace("_", " ").split())


def _joined(parts: Iterable[object]) -> str:
    return ", ".join(map(str, parts))


def monster_card(book: Book, found: Monster) -> Card:
    is_band = found.count not in (None, 1) or len(found.hp) > 1
    name = singular(found.name or "") if is_band else found.name or ""
    # Beside a number appearing, one total is only the average.
    is_fixed = len(found.hp) == 1 and (found.count or not found.appearing or not found.hd)
    appearing = f"Number appearing: {found.appearing}\n" if found.count and found.appearing else ""
    fields = {
        "name": name[:1].upper() + name[1:] or "Monster",
        "appearing": found.count or (len(found.hp) if len(found.hp) > 1 else found.appearing or 1),
        "hd": (found.hd or _hit_dice_for(max(found.hp, default=4))) + "*" * found.stars,
        "hp": found.hp[0] if is_fixed else "",
        "hit_points": _joined(found.hp) if len(found.hp) > 1 else "",
        "attacks": "\n".join(write_attacks(found.blows)),
        "move": 120 if found.move is None else found.move,
        "saves": " ".join(map(str, found.saves or ())),
        "like": found.like,
        "treasure": _joined(found.treasure),
        "tags": _joined(found.tags),
        "lair": found.lair or "",
        "alignment": written_alignments(tuple(found.alignments)),
        "powers": [_taken(book, each) for each in found.powers],
        "notes": appearing + found.notes,
    }
    figures = {each: getattr(found, each) for each in ("ac", "thac0", "morale", "xp")}
    missing = {
        "No name was found.": not name,
        "With no AC, it is always hit.": found.ac is None,
        "It has no attack.": not found.attacks,
    }
    return Card("monster", fields | figures, found.warnings + [words for words, holds in missing.items() if holds])


def _taken(book: Book, power: Power) -> TakenPower:
    follows_a_tag = power == common_powers()["undead"]
    return TakenPower(
        power.name, power_words(book, power), "" if follows_a_tag else msgspec.json.encode(power).decode()
    )


def _hit_dice_for(hp: int) -> str:
    return "1hp" if hp == 1 else "1/2" if hp < 4 else str(min(99, round(hp / _HP_A_DIE)))


def _character(book: Book, found: Character) -> Card:
    character_class = next(
        (key for key, each in classes(book).items() if _words(each.name) == _words(found.character_class)), ""
    )
    fields = {each: getattr(found, each) for each in ("name", "level", "scores", "hp", "xp", "gold", "alignment")}
    fields |= {"character_class": character_class, "wounds": found.wounds, "notes": found.notes, "ac": found.ac}
    fields |= {"gear": "\n".join(found.gear), "spells": "\n".join(found.spells)}
    unknown = f"This campaign has no class called “{found.character_class}”. Choose one, or add it under Homebrew."
    return Card("character", fields, found.warnings + [unknown] * (not character_class) + _gear_warnings(book, found))


def _gear_warnings(book: Book, found: Character) -> list[str]:
    try:
        things = read_list(book, "\n".join(found.gear))
    except Refusal as refusal:
        return [refusal.message]
    inert = [each.name for each in things if not each.coin and not meaning(book, each.name).ware]
    return [f"{no_effect(book, inert)} To change that, add a shop's name in brackets."] * bool(inert)


def table_card(found: RandomTable) -> Card:
    fields = {"name": found.name or "A table", "die": found.die, "rows": write_rows(found.rows), "note": found.notes}
    return Card("table", {**fields, "count": len(found.rows)}, found.warnings)
