"""Other ways to lay out a table's rows, rewritten as a range and then its text."""

import re
from itertools import groupby, pairwise

from vtt.readers.tables.ranges import is_range, row_of

_FACES = re.compile(r'^([|" ]{0,3})(\d{1,3}(?:(?:, ?| or | & |/)\d{1,3}){0,19})(?=[.:)]? +[^\d\s,]|["\t]| ?\|)', re.M)
_PERCENT = re.compile(r'^([|" ]{0,3}\d{1,3})(?:%?( ?- ?\d{1,3}))? ?%', re.M)
_INDENTED = re.compile(r"(?:  |\t)\s*(?:\d{1,2}|[a-z])[.)] ")


def with_plain_ranges(text: str) -> str:
    """1, 2 and 01-50% are ranges too."""
    if any(found[2] for found in _PERCENT.finditer(text)):
        text = _PERCENT.sub(r"\1\2", text)
    faces = [int(face) for _, listed in _FACES.findall(text) for face in re.findall(r"\d+", listed)]
    # In a CSV file, "1,2 goblins" is row 1, and a 2 comes again below it.
    again = {int(face) for face in re.findall(r"(?m)^(\d{1,3}),[^\d ]", text)}
    is_csv = bool(re.search(r"(?m)^\d+,\d", text)) and (len(set(faces)) < len(faces) or bool(again))
    return text if is_csv else _FACES.sub(_as_range, text)


def _as_range(found: re.Match[str]) -> str:
    faces = [int(each) for each in re.findall(r"\d+", found[2])]
    in_a_run = len(faces) > 1 and faces == list(range(faces[0], faces[0] + len(faces)))
    return f"{found[1]}{faces[0]}-{faces[-1]}" if in_a_run else found[0]


def with_sublists_run_in(lines: list[str]) -> list[str]:
    """An indented list belongs to the row above it."""
    joined: list[str] = []
    in_a_row = False
    for line in lines:
        if in_a_row and _INDENTED.match(line):
            joined[-1] += f" {line.strip()}"
        elif line.strip():
            in_a_row = bool(row_of(line)) or (in_a_row and line[0].isspace())
            joined.append(line)
    return joined


def with_columns_paired(lines: list[str]) -> list[str]:
    """A PDF may give all of a table's numbers, and then all of its texts."""
    runs = [list(run) for _, run in groupby(lines, is_range)]
    for at, (numbers, texts) in enumerate(pairwise(runs)):
        if len(numbers) > 1 and is_range(numbers[0]):
            # The second column may have a title of its own.
            titled = len(texts) == len(numbers) + 1 and at + 2 == len(runs)
            if titled or len(texts) == len(numbers) or (len(texts) > len(numbers) and at + 2 < len(runs)):
                paired = [f"{number}.\t{text}" for number, text in zip(numbers, texts[titled:], strict=False)]
                numbers[:], texts[:] = [*texts[:titled], *paired], texts[titled + len(numbers) :]
    return [line for run in runs for line in run]
