"""Saving a random table, and finding its gaps and overlaps."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, product
from math import prod
from random import Random
from typing import Annotated

from msgspec import Meta

from rules.dice import Formula, RandomStream, parse
from rules.dice.notation import LARGEST_STORED, plain_dice
from rules.prep.rows import read_rows, span_of
from rules.prep.shelf import check_note, id_for, note_saved, shelve
from rules.refusal import Refusal
from rules.state.library import RandomTable, Row
from rules.table.command import Command, Id, Name, Prose, Words
from rules.table.table import Table
from rules.table.wording import listed

MOST_TURNS_APART = 144  # a day
MOST_ROWS, LONGEST_ROW = 1_000, 2_000
_MOST_THROWS, _MOST_NAMED = 1_300, 12


def save_table(
    t: Table,
    name: str,
    die: str,
    rows: Sequence[Row],
    note: str = "",
    *,
    entry: str = "",
    wanders: int = 0,
    check_every: int = 0,
) -> RandomTable:
    """Add a table, or replace `entry`. With no `die`, each row has its own `chance`. It writes nothing in the log."""
    check_note(note)
    if not 1 <= len(rows) <= MOST_ROWS:
        raise Refusal(f"A table has from 1 to {MOST_ROWS:,} rows.")
    for place, row in enumerate(rows, 1):
        if len(row.text) > LONGEST_ROW:
            raise Refusal(f"Row {place} is longer than {LONGEST_ROW:,} characters.")
        if row.low is not None and row.high is not None and row.low > row.high:
            raise Refusal(f"Row {place} runs backwards, from {row.low} to {row.high}.")
        if not die and not 1 <= row.chance <= 100:
            raise Refusal(f"Row {place} needs a chance from 1% to 100%, as the table has no die.")
    die = die and plain_dice(die)
    t.effort.spend(len(rows) // 2 + (_effort_of(parse(die)) if die else 0))
    # A row that wraps is still one line, so that it can be edited as one.
    tidied = tuple(Row(row.low, row.high, " ".join(row.text.split()), 0 if die else row.chance) for row in rows)
    key = id_for(t, entry, RandomTable)
    wanders, check_every = max(0, min(6, wanders)), max(0, min(MOST_TURNS_APART, check_every))
    return shelve(t, RandomTable(key, name, die, tidied, note, tuple(faults(die, rows)), wanders, check_every))


def faults(die: str, rows: Sequence[Row]) -> list[str]:
    """Totals that no row has, totals that several have, and rows that the die cannot reach."""
    if not die:
        return []
    totals = _totals(parse(die))
    reached = [_within(totals, row) for row in rows]
    edges = Counter(covered.start for covered in reached if covered)
    edges.subtract(covered.stop for covered in reached if covered)
    claims = dict(zip(totals, accumulate(edges[place] for place in range(len(totals))), strict=True))
    # An open end is there for modifiers.
    idle = [row for row, covered in zip(rows, reached, strict=True) if not covered and None not in (row.low, row.high)]
    found = {
        "Gap: no row for": _runs(totals, {total for total in totals if not claims[total]}),
        "Overlap: more than one row for": _runs(totals, {total for total in totals if claims[total] > 1}),
        f"Out of reach: {die} cannot give": [span_of(row.low, row.high) for row in idle],
    }
    return [f"{fault} {_some(spans)}." for fault, spans in found.items() if spans]


def _effort_of(formula: Formula) -> int:
    """Of finding its totals."""
    (low, high), dice = formula.term.bounds(), formula.sides()
    return prod(dice) * len(dice) // 2 if prod(dice) <= _MOST_THROWS else int(high - max(low, -LARGEST_STORED)) // 5


def _totals(formula: Formula) -> list[int]:
    """Every throw is tried where they are few, as d66 and 1d6×10 skip numbers."""
    dice: list[int] = []
    spare = RandomStream(Random(0))  # for dice that explode or are thrown again

    def counting(sides: int) -> int:
        dice.append(sides)
        return spare.face(sides)

    def total(faces: Iterator[int]) -> int:
        return formula.roll(lambda sides: min(sides, next(faces, 0) or spare.face(sides))).total

    formula.roll(counting)
    if prod(dice) > _MOST_THROWS:
        low, high = formula.term.bounds()
        return list(range(max(int(low), -LARGEST_STORED), int(high) + 1))
    return sorted({total(iter(faces)) for faces in product(*(range(1, sides + 1) for sides in dice))})


def _within(totals: list[int], row: Row) -> range:
    """The places in `totals` that it covers."""
    start = 0 if row.low is None else bisect_left(totals, row.low)
    return range(start, len(totals) if row.high is None else bisect_right(totals, row.high))


def _runs(totals: list[int], chosen: set[int]) -> list[str]:
    runs = [list(run) for within, run in groupby(totals, chosen.__contains__) if within]
    return [span_of(run[0], run[-1]) for run in runs]


def _some(spans: list[str]) -> str:
    more = len(spans) - _MOST_NAMED
    return listed(spans[:_MOST_NAMED] + [f"{more} more"] * (more > 0))


class SaveTable(Command):
    """Add a random table, or replace `entry`. A line of `rows` is "1-3 Orcs", "12+ Flees", "25% Gems" or bare text."""

    name: Name
    rows: Annotated[str, Meta(max_length=60_000)]
    die: Words = ""
    note: Prose = ""
    entry: Id = ""
    wanders: Annotated[int, Meta(ge=0, le=6)] = 0  # in 6, while wanderers come from it; 0 for the campaign's chance
    check_every: Annotated[int, Meta(ge=0, le=MOST_TURNS_APART)] = 0  # turns; 0 for every second turn

    def run(self, t: Table) -> None:
        die, rows = read_rows(self.die, self.rows)
        table = save_table(
            t, self.name, die, rows, self.note, entry=self.entry, wanders=self.wanders, check_every=self.check_every
        )
        note_saved(t, table, *table.faults)
