"""Stat blocks in running text: as lines, as blocks, or as tables with a column for each monster."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from vtt.readers.findings import MOST_FINDINGS, Monster
from vtt.readers.grid import piped
from vtt.readers.monsters.figures import Dialect, monster_from
from vtt.readers.monsters.labels import field_of
from vtt.readers.monsters.naming import name_and_count, split_lead
from vtt.readers.monsters.scanning import Block, blocks
from vtt.readers.text import unmarked

_MOST_ABREAST = 12
# Basic Fantasy prints a row of boxes to tick after each monster's hit points.
_HP_BOXES = re.compile(r" {0,2}[☐□❑❏▢][☐□❑❏▢ ]*(\n?(?=\d{1,3} {0,2}[☐□❑❏▢]))?")


def read_stat_blocks(text: str) -> list[Monster]:
    """The text between two blocks is kept as the notes of the first."""
    text = _HP_BOXES.sub(lambda boxes: ", " if boxes[1] is not None else "", "\n".join(_lines(text)))
    found = list(islice(blocks(text), MOST_FINDINGS + 1))
    if not found:
        return []
    ends = [0, *(block.end for block in found)]
    leads = [split_lead(_loose(text[end : block.start])) for end, block in zip(ends, found, strict=False)]
    afters = [*(before for before, _, _ in leads[1:]), _loose(text[ends[-1] :])]
    monsters: list[Monster] = []
    for block, (before, heading, description), after in zip(found, leads, afters, strict=True):
        name, count = name_and_count(heading)
        prose = (before if not monsters else "", description, after)
        notes = "\n".join(part.strip() for part in prose if re.search(r"\w", part))
        fields = {**block.fields, "name": name, "count": count, "notes": notes}
        monsters.append(monster_from(fields, _dialect(block)))
    return monsters


def _loose(text: str) -> str:
    return text.lstrip(").,;] ")


def _dialect(block: Block) -> Dialect:
    saves, move = block.fields.get("saves", ""), block.fields.get("move", "")
    if re.match(r"D ?\d+,? W", saves, re.I) or "att" in block.labels:
        return "ose"
    ascending = re.match(r"1[1-9]|2\d", block.fields.get("ac", ""))
    if ascending and (block.labels & {"dam", "sv", "save as", "no. of attacks"} or re.fullmatch(r"[1-6]0'", move)):
        return "basic fantasy"
    return ""


def _lines(text: str) -> Iterator[str]:
    heading = ""
    lines = text.split("\n")
    for tabular, run in groupby(lines, lambda line: "|" in line or "\t" in line.strip()):
        if not tabular:
            plain = [unmarked(line.strip()) for line in run]
            heading = next((line for line in reversed(plain) if line), heading)
            yield from plain
            continue
        rows = [piped(line) if "|" in line else [unmarked(cell.strip()) for cell in line.split("\t")] for line in run]
        yield from _abreast([row for row in rows if any(row)], heading)


def _abreast(rows: list[list[str]], heading: str) -> Iterator[str]:
    """A table with its labels down the side, as one block after another."""
    labelled = [row for row in rows if field_of(row[0])]
    # A stray cell in one row makes no column.
    width = sorted(map(len, labelled))[-2] if len(labelled) > 1 else 0
    if (
        len(labelled) < 3
        or not 2 <= width <= _MOST_ABREAST
        or any(field_of(cell) for row in labelled for cell in row[1:])
    ):
        for row in rows:
            yield " ".join(f"{cell.rstrip(':')}:" if field_of(cell) else cell for cell in row if cell)
        return
    names = [] if field_of(rows[0][0]) else rows.pop(0)
    names = [""] * (width - len(names)) + names
    family = heading.strip("# ")
    if width > 2 and family.isalpha() and family.lower() not in " ".join(names).lower():
        names = [name and f"{family}, {name}" for name in names]
    for column in range(1, width):
        if name := names[column] if names[column] or column == 1 else heading:
            yield f"\n{name}"
        for row in rows:
            # A cell that spans the table holds for every column.
            cells = row[column : column + 1 if column < width - 1 else None] or row[1:][-1:]
            yield f"{row[0].rstrip(':')}: {' '.join(cells)}"
