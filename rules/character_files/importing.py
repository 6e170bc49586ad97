"""A character from a file, which anyone may have edited, joining the party."""

import re
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta

from rules.bx import tables
from rules.bx.characters import creation, numbers
from rules.bx.characters.abilities import ABILITIES
from rules.bx.magic import spellbook
from rules.character_files.exporting import as_its_player_knows, homebrew_names
from rules.effects.vetting import check_powers
from rules.gear.names import meaning
from rules.gear.packs import MOST_OVERFULL, check_coins, stow
from rules.gear.wares import ware
from rules.party.characters import welcome
from rules.refusal import Refusal
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.state.items import Item
from rules.state.roll_under import Hero
from rules.table.command import Command, Id, Prose, Words
from rules.table.table import Table
from rules.table.wording import listed, signed

_PLAIN_TEXT = re.compile(r"[^\x00-\x08\x0b-\x1f\x7f]*")
_LONGEST_LIST = MOST_OVERFULL
# By the name of a field, or of the one that holds it. They are the limits of the commands that set them.
_RANGES = {
    "hp": (-99_999, 9_999),
    "max_hp": (1, 9_999),
    "abilities": (3, 18),
    "overrides": (-99, 99_999),
    "count": (1, 999_999),
    "bonus": (-99, 99),
    "modifier": (-20, 20),
    "body": (1, 99),
    "mind": (1, 99),
    "skills": (0, 99),
}
_ANY_NUMBER = (0, 1_000_000_000)


class ImportCharacter(Command):
    """Add the `character` of an exported file. The GM may name another seat as `owner`."""

    for_players = True
    origin: ClassVar[str] = "Brought in from a file"
    character: Creature
    notes: Prose = ""
    picture: Annotated[str, Meta(pattern="^[0-9a-f]{0,32}$")] = ""
    homebrew: Annotated[dict[Id, Words], Meta(max_length=_LONGEST_LIST)] = {}
    owner: Id = ""

    def run(self, t: Table) -> None:
        # What could not have left a table does not enter one. The copy shares nothing with the command.
        plain = msgspec.to_builtins(as_its_player_knows(t.book, self.character))
        newcomer = msgspec.convert(_vetted(plain, "character", self.own_keys(t)), Creature)
        if not 1 <= len(newcomer.name.strip()) <= 60 or len(newcomer.name.splitlines()) > 1:
            raise Refusal("A character's name is one line of 1 to 60 characters.")
        if len(self.notes) > 10_000 or not _PLAIN_TEXT.fullmatch(self.notes.replace("\r", "")):
            raise Refusal("A character's notes are plain text, up to 10,000 characters long.")
        knacks = newcomer.sheet.knacks if isinstance(newcomer.sheet, Hero) else []
        truths = [item.truth for item in newcomer.pack.items if item.truth]
        for powers in [each.powers for each in knacks] + [each.powers for each in truths]:
            check_powers(t, powers)
        newcomer.id, newcomer.portrait, newcomer.name = t.token(), self.picture, newcomer.name.strip()
        newcomer.hp = min(max(1, newcomer.hp), newcomer.max_hp)
        working = [self.origin, *_fit_sheet(t, newcomer), *_fit_pack(t, newcomer)]
        welcome(t, newcomer, self.owner, working)
        if self.notes:
            t.game.notes[newcomer.id] = self.notes

    def own_keys(self, t: Table) -> dict[str, str]:
        """This campaign's key for each piece of homebrew that the file names."""
        here = homebrew_names(t.book)
        by_name = {name.casefold(): key for key, name in here.items()}
        foreign = {key: name for key, name in self.homebrew.items() if key not in here}
        missing = [name for name in foreign.values() if name.casefold() not in by_name]
        if needed := [f"the {name[:70]}" for name in missing if not name.startswith("weapon ")]:
            raise Refusal(
                f"This campaign lacks {listed(needed[:5])}. The GM can add that under Homebrew, by that name."
            )
        return {key: by_name.get(name.casefold(), key) for key, name in foreign.items()}


def _vetted(value: Any, field: str, keys: dict[str, str]) -> Any:
    """Plain data that is within bounds, with its homebrew under this campaign's `keys`."""
    if field == "powers":
        return value  # their types bound them
    if isinstance(value, dict | list | tuple) and len(value) > _LONGEST_LIST:
        raise Refusal(f"That character has too many {field}.")
    if isinstance(value, dict):
        return {
            _vetted(name, field, {}): _vetted(each, field if field in _RANGES else name, keys)
            for name, each in value.items()
        }
    if isinstance(value, list | tuple):
        return [_vetted(each, field, keys) for each in value]
    if isinstance(value, str):
        if len(value) > 200 or not _PLAIN_TEXT.fullmatch(value):
            raise Refusal(f"In that character, “{field}” is not plain text of up to 200 characters.")
        return keys.get(value, value)
    if isinstance(value, int | float):
        least, most = _RANGES.get(field, _ANY_NUMBER)
        if not least <= value <= most:
            raise Refusal(f"In that character, “{field}” should run from {least:,} to {most:,}.")
    return value


def _fit_sheet(t: Table, newcomer: Creature) -> list[str]:
    sheet = newcomer.sheet
    if isinstance(sheet, Hero) != (t.book.choice("game") == "three-d6"):
        raise Refusal("That character belongs to another game than this campaign's.")
    if isinstance(sheet, Hero):
        foreign = [name for name, rank in sheet.skills.items() if rank and name not in t.book.rulings.skills]
        potent = [each.name for each in sheet.knacks if each.powers]
        lines = {"Skills that this campaign does not use": foreign, "With effects of their own": potent}
        return [f"{label}: {listed(names)}" for label, names in lines.items() if names]
    assert isinstance(sheet, Adventurer)
    if sheet.character_class not in tables.classes(t.book):
        raise Refusal(f"This campaign has no class “{sheet.character_class}”.")
    creation.check_level(numbers.character_class(t.book, sheet), sheet.level)
    if len(sheet.abilities) < len(ABILITIES) or sheet.overrides.keys() - numbers.OVERRIDABLE:
        raise Refusal("That character lacks an ability score, or overrides a number that no sheet has.")
    _check_spells(t, [each.spell for some in (sheet.spellbook, sheet.prepared, sheet.recipes) for each in some])
    spellbook.fit_slots(t.book, sheet)
    return []


def _check_spells(t: Table, keys: list[str]) -> None:
    if missing := sorted(set(keys) - {spell.key for spell in tables.spells(t.book)}):
        raise Refusal(f"This campaign has no spell “{missing[0]}”.")


def _fit_pack(t: Table, newcomer: Creature) -> list[str]:
    """Only the GM makes magic items, so the log lists those that come in."""
    check_coins(t, newcomer.pack.coins)
    items, newcomer.pack.items = newcomer.pack.items, []
    strange = []
    for item in items:
        _check_spells(t, item.writing.spells if item.writing else [])
        kind = ware(t.book, item.ware) or meaning(t.book, item.known_name).ware
        strange += [item.name] * bool(item.ware and not kind)
        item.id, item.ware = t.token(), kind.key if kind else ""
        stow(t, newcomer.pack, item, overfill=True)
    magic = [_magic(item) for item in items if item.truth or item.writing]
    lines = {"Magic": magic, "Not in this campaign's shop, so kept as plain gear": strange}
    return [f"{label}: {listed(names)}" for label, names in lines.items() if names]


def _magic(item: Item) -> str:
    return f"{item.known_name} ({signed(item.truth.bonus)})" if item.truth and item.truth.bonus else item.known_name
