"""A spreadsheet with a row for each hex, or laid out as the map is, with a terrain in each cell."""

import re

from rules.grid.hexes import column_and_row, hex_at, hex_number, numbered
from rules.refusal import Refusal
from rules.table.wording import counted
from rules.travel.painting import Way
from vtt.readers.grid import Grid, grids
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.hexmaps.words import symbol_of, terrain_of, ways_of
from vtt.readers.text import quoted

_TITLES = {
    "hex": r"hex(?: ?(?:#|no|number|num|id|key|code|ref))?|(?:hex )?coord(?:inate)?s?|xxyy|ccrr",
    "column": r"x|col|column",
    "row": r"y|row",
    "terrain": r"(?:(?:main|primary|hex) )?(?:terrain|biome|landscape)(?: type)?",
    "label": r"(?:hex )?(?:name|label|title|features?|landmarks?|location|site|poi|settlement)",
    "symbol": r"symbol|icon|(?:(?:feature|site) )?type",
    "notes": r"(?:hex )?(?:descriptions?|notes?|details?|contents?|text)",
    "roads": r"roads?|trails?",
    "rivers": r"rivers?",
}
_MOST_TITLE_ROWS = 20
_NO = ("", "no", "n", "false", "0", "-", "none")
_PROGRAM = "spreadsheet"


def read(text: str) -> HexMap | None:
    for grid in grids(text):
        for at, row in enumerate(grid[:_MOST_TITLE_ROWS]):
            header = list(map(_field, row))
            has_place = "hex" in header or {"column", "row"} <= set(header)
            # In Markdown, a table without terrain is a key, and belongs to an adventure.
            is_map = "terrain" in header or ({"label", "notes"} & set(header) and "|" not in text[:2000])
            if has_place and is_map and (found := _listed(header, row, grid[at + 1 :])):
                return found
        if found := _laid_out(grid):
            return found
    return None


def _field(title: str) -> str:
    title = " ".join(re.sub(r"\(.*|[_*:.]", " ", title[:60]).split())
    return next((field for field, names in _TITLES.items() if re.fullmatch(names, title, re.I)), "")


def _hex_in(cells: dict[str, str]) -> int | None:
    number = re.sub(r"^'|^#|^hex ", "", cells.get("hex", "").lower())
    # A spreadsheet takes 0101 for a number, and drops the noughts in front.
    if number.isdecimal():
        number = number.zfill(4 if len(number) < 5 else 6)
    # It drops the nought from 1.10 too, so a column and a row of their own are trusted before that.
    apart = numbered(f"{cells.get('column')}.{cells.get('row')}")
    return numbered(number) if number.isdecimal() or apart is None else apart


def _listed(header: list[str], titles: list[str], rows: Grid) -> HexMap | None:
    found, unread, repeated = HexMap(program=_PROGRAM), [], []
    marked: dict[Way, list[int]] = {"roads": [], "rivers": []}
    for row in rows:
        cells = dict(reversed(list(zip(header, row, strict=False))))
        if (at := _hex_in(cells)) is None:
            unread += [" ".join(row)] * (row != titles)
            continue
        word = cells.get("terrain", "")
        here = found.hexes.get(at) or found.add(*column_and_row(at), word, terrain_of(word))
        if word and not here.word:
            here.word, here.terrain = word[:60], terrain_of(word)
        elif terrain_of(word) not in (None, here.terrain):
            repeated.append(at)
        for field, title, cell in zip(header, titles, row, strict=False):
            if field == "label":
                here.name(cell)
            elif cell and field in ("notes", ""):
                here.note(cell if field or not title else f"{title}: {cell}")
        here.note(", ".join(row[len(header) :]))
        here.symbol = here.symbol or symbol_of(cells.get("symbol", "")) or symbol_of(word) or symbol_of(here.label)
        for way, hexes in marked.items():
            hexes += [at] * (way in ways_of(word) or cells.get(way, "").lower() not in _NO)
    if len(unread) * 2 > len(rows) or not rows:
        if "terrain" in header and len(rows) > 2 and all(len(row) > 1 for row in rows):
            raise Refusal(f"The row {quoted(unread[0])} has no hex number. Write column 3, row 5 as 0305.")
        return None
    if unread:
        found.warnings.append(f"Left out, with no hex number: {counted(len(unread), 'row')}, from {quoted(unread[0])}.")
    if repeated:
        found.warnings.append(
            f"Where rows disagree on a hex's terrain, as on {hex_number(repeated[0])}, the first counts."
        )
    for way, hexes in marked.items():
        found.join_neighbours(way, hexes)
    return found


def _laid_out(grid: Grid) -> HexMap | None:
    """Numbers along its top and down its side are the columns' and the rows'."""
    is_numbered = bool(grid) and all(row[0].isdecimal() for row in grid[1:]) and "".join(grid[0][1:]).isdecimal()
    if is_numbered:
        first = int(next(filter(None, grid[0][1:]))[:4])
        lines = {int(row[0][:4]): row[1:] for row in grid[1:]}
    else:
        first, lines = 1, dict(enumerate(grid, 1))
    cells = {(column, row): cell for row, line in lines.items() for column, cell in enumerate(line, first) if cell}
    if len(lines) < 3 or max(map(len, lines.values())) < 3 or any(len(cell) > 40 for cell in cells.values()):
        return None
    if sum(bool(terrain_of(cell)) for cell in cells.values()) < 0.85 * len(cells):
        return None
    found = HexMap(program=_PROGRAM)
    for (column, row), cell in cells.items():
        found.add(column, row, cell, terrain_of(cell)).symbol = symbol_of(cell)
    for way in ("roads", "rivers"):
        found.join_neighbours(way, [hex_at(*at) for at, cell in cells.items() if way in ways_of(cell)])
    return found
