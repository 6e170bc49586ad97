"""Monsters that bear a name from the bestiary gain its key, alignment and lair, and the rest of its treasure."""

from functools import cache

from rules.bx.tables import stat_blocks
from rules.state.bx import StatBlock
from vtt.formats.upgrade import Json, SavedGame


@cache
def _by_name() -> dict[str, StatBlock]:
    return {each.name: each for each in stat_blocks().values()}


def _complete(sheet: Json) -> None:
    if sheet.get("type") != "monster" or not (printed := _by_name().get(sheet["name"])):
        return
    sheet |= {"key": printed.key, "alignments": list(printed.alignments), "lair": printed.lair}
    # Format 1 had only a word of the first terms: "V" for "V × 3". Anything else is the GM's own choice.
    old = sheet.get("treasure", [])
    agrees = all(word in term.split() for word, term in zip(old, printed.treasure, strict=False))
    if agrees and 0 < len(old) <= len(printed.treasure):
        sheet["treasure"] = list(printed.treasure)


def complete_printed_monsters(game: SavedGame) -> None:
    troops = [troop for each in game.shelf("encounters").values() for troop in each.get("troops", ())]
    for holder in (*game.shelf("creatures").values(), *game.shelf("library").values(), *troops):
        _complete(holder.get("sheet", {}))
