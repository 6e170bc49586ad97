"""Monsters that bear a name from the bestiary gain its key, alignment and lair, and the rest of its treasure."""

from collections.abc import Iterator
from functools import cache

from rules.bx.tables import stat_blocks
from rules.state.bx import StatBlock
from vtt.formats.upgrade import Json, SavedGame


@cache
def printed_by_name() -> dict[str, StatBlock]:
    return {each.name.lower(): each for each in stat_blocks().values()}


def stored_monsters(game: SavedGame) -> Iterator[Json]:
    """The sheets of those at the table, in the library and in encounters."""
    troops = [troop for each in game.shelf("encounters").values() for troop in each.get("troops", ())]
    for holder in (*game.shelf("creatures").values(), *game.shelf("library").values(), *troops):
        if holder.get("sheet", {}).get("type") == "monster":
            yield holder["sheet"]


def _complete(sheet: Json) -> None:
    if not (printed := printed_by_name().get(sheet["name"].lower())):
        return
    sheet |= {"key": printed.key, "alignments": list(printed.alignments), "lair": printed.lair}
    # Format 1 had only a word of the first terms: "V" for "V × 3". Anything else is the GM's own choice.
    old = sheet.get("treasure", [])
    agrees = all(word in term.split() for word, term in zip(old, printed.treasure, strict=False))
    if agrees and 0 < len(old) <= len(printed.treasure):
        sheet["treasure"] = list(printed.treasure)


def complete_printed_monsters(game: SavedGame) -> None:
    for sheet in stored_monsters(game):
        _complete(sheet)
