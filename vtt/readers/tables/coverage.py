"""Which die a table takes, and whether its rows cover that die."""

from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.prep.rows import label_of
from rules.prep.tables import MOST_ROWS, faults
from rules.refusal import Refusal
from rules.state.library import Row
from vtt.readers.findings import RandomTable
from vtt.readers.text import quoted

HIGHEST = 1_000
_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_NAMED = 12


def table_of(name: str, die: str, rows: list[Row], notes: str = "") -> RandomTable:
    """With its gaps and overlaps as warnings. Without a die, it takes the one that its rows suggest."""
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A table may have {MOST_ROWS:,} rows, and this has {len(rows):,}.")
    warnings = [f"Row {label_of(row)} has no text." for row in rows if not row.text][:_MOST_NAMED]
    if all(row.chance for row in rows):
        return RandomTable(name=name, die="", rows=rows, notes=notes, warnings=warnings)
    if odd := next((row for row in rows if row.chance), None):
        raise Refusal(f"The row {quoted(odd.text)} has a percentage and others have rolls. Use one or the other.")
    if not die:
        die = _suggested_die(rows)
        warnings.append(f"No die is named, so the rows suggest {die}.")
    die = plain_dice(die.lower().replace("d00", "d100"))
    low, high = parse(die).term.bounds()
    if max(-low, high) > HIGHEST:
        raise Refusal(f"A pasted table's die may reach {HIGHEST:,}, and this one needs {die}.")
    rows = sorted(rows, key=lambda row: -HIGHEST if row.low is None else row.low)
    return RandomTable(name=name, die=die, rows=rows, notes=notes, warnings=warnings + faults(die, rows))


def _suggested_die(rows: list[Row]) -> str:
    ends = [end for row in rows for end in (row.low, row.high) if end is not None]
    low, high = min(ends), max(2, *ends)
    if (low, high) == (11, 66):
        return "d66"
    if 1 < low <= 4 and high % low == 0 and high // low in _SIDES:
        return f"{low}d{high // low}"
    return f"1d{high}" if low >= 1 else f"1d{high - low + 1}{low - 1:+}"
