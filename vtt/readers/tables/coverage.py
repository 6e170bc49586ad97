"""Which die a table takes, and whether its rows cover that die."""

import re
from itertools import accumulate, product

from rules.dice import parse
from rules.refusal import Refusal
from vtt.readers.findings import RandomTable, Row
from vtt.readers.text import quoted

MOST_ROWS = 1_000
HIGHEST = 10_000
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_MOST_NAMED = 12


def table_of(name: str, die: str, rows: list[Row], notes: str = "") -> RandomTable:
    """With its gaps and overlaps as warnings. Without a die, it takes the one that its rows suggest."""
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A table may have {MOST_ROWS:,} rows, and this has {len(rows):,}.")
    warnings = [f"Row {span(row)} has no text." for row in rows if not row.text][:_MOST_NAMED]
    if any(row.chance for row in rows):
        return RandomTable(name=name, die="1d100", rows=rows, notes=notes, warnings=warnings)
    if not die:
        die = suggested_die(rows)
        warnings.append(f"No die is named, so the rows suggest {die}.")
    die = re.sub(r"^1(?=d666?$)", "", re.sub(r"^d", "1d", re.sub(r"d(?:%|00)", "d100", die.lower().replace(" ", ""))))
    rows = sorted(rows, key=lambda row: -HIGHEST if row.low is None else row.low)
    return RandomTable(name=name, die=die, rows=rows, notes=notes, warnings=warnings + faults(die, rows))


def span(row: Row) -> str:
    if row.chance:
        return f"{row.chance}%"
    if row.low is None or row.high is None:
        return f"{row.high} or less" if row.low is None else f"{row.low}+"
    return str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def suggested_die(rows: list[Row]) -> str:
    ends = [end for row in rows for end in (row.low, row.high) if end is not None]
    low, high = min(ends, default=1), max(2, *ends)
    if (low, high) in ((11, 66), (111, 666)):
        return f"d{high}"
    if low > 1 and high % low == 0 and high // low in _SIDES and low <= 4:
        return f"{low}d{high // low}"
    return f"1d{high}" if low >= 1 else f"1d{high - low + 1}{low - 1:+}"


def outcomes(die: str) -> list[int]:
    if digits := re.fullmatch(r"1?d(666?)", die):
        return [int("".join(faces)) for faces in product("123456", repeat=len(digits[1]))]
    formula = parse(die)
    low, high = map(int, formula.term.bounds())
    if formula.comparison or formula.label or max(-low, high) > HIGHEST:
        raise Refusal(f"A table's die is plain dice up to {HIGHEST:,}, such as 2d6, and not {quoted(die)}.")
    return list(range(low, high + 1))


def faults(die: str, rows: list[Row]) -> list[str]:
    rolls = outcomes(die)
    least, most = rolls[0], rolls[-1]
    steps, beyond = [0] * (most - least + 2), []
    for row in rows:
        low, high = max(least, least if row.low is None else row.low), min(most, most if row.high is None else row.high)
        if low <= high:
            steps[low - least] += 1
            steps[high - least + 1] -= 1
        if low > high or (row.high or 0) > most:
            beyond.append(span(row))
    depth = list(accumulate(steps))
    found = {
        "Gap: no row has {}.": _runs([roll for roll in rolls if not depth[roll - least]]),
        "Overlap: more than one row has {}.": _runs([roll for roll in rolls if depth[roll - least] > 1]),
        f"Out of reach: {die} runs from {least} to {most}, but there is a row for {{}}.": beyond,
    }
    return [
        words.format(", ".join(spans[:_MOST_NAMED]) + " and more" * (len(spans) > _MOST_NAMED))
        for words, spans in found.items()
        if spans
    ]


def _runs(numbers: list[int]) -> list[str]:
    every = set(numbers)
    starts, ends = ([number for number in numbers if number + step not in every] for step in (-1, 1))
    return [span(Row(low, high, "")) for low, high in zip(starts, ends, strict=True)]
