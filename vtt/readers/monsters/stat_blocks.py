"""Stat blocks in running text: as lines, as blocks, or as tables."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from vtt.readers.findings import MOST_FINDINGS, Monster
from vtt.readers.grid import piped
from vtt.readers.markup import body_of
from vtt.readers.monsters.fields import Dialect
from vtt.readers.monsters.figures import monster_from
from vtt.readers.monsters.naming import name_and_count, singular, split_lead
from vtt.readers.monsters.phrasings import with_labels_first, with_lists_run_in
from vtt.readers.monsters.scanning import Block, blocks, stray_fields
from vtt.readers.monsters.tabular import labelled_lines
from vtt.readers.monsters.unlabelled import with_labels
from vtt.readers.text import quoted, unmarked

_PLAYED = ("ac", "hd", "hp", "attacks", "damage", "thac0", "move", "saves", "morale")
_NEAR = 400


def read_stat_blocks(text: str) -> list[Monster]:
    """The text between two blocks is kept as the notes of the first."""
    text = with_labels_first("\n".join(_lines(with_lists_run_in(body_of(text)))))
    found = list(islice(blocks(text), MOST_FINDINGS + 1))
    if not found:
        return []
    ends = [0, *(block.end for block in found)]
    leads = [split_lead(_loose(text[end : block.start])) for end, block in zip(ends, found, strict=False)]
    afters = [*(before for before, _, _ in leads[1:]), _loose(text[ends[-1] :])]
    keyed = _are_keyed([heading for _, heading, _ in leads])
    monsters: list[Monster] = []
    for block, (before, heading, description), after in zip(found, leads, afters, strict=True):
        key = re.match(r"\d+ ", heading) if keyed else None
        name, count = name_and_count(heading[key.end() if key else 0 :])
        prose = (before if not monsters else "", description, after)
        notes = "\n".join(part.strip() for part in prose if re.search(r"\w", part))
        fields = {**with_labels(block.fields), "name": name, "count": count, "notes": notes}
        monsters.append(monster := monster_from(fields, _dialect(block, text[block.start : block.end])))
        stray = stray_fields(after[:_NEAR])
        if unread := [quoted(stray[field]) for field in _PLAYED if field in stray and field not in fields]:
            monster.warnings.append(f"{', '.join(unread)} stands apart from the block, so it is only in the notes.")
        if key:
            monster.warnings.append(f"The {key[0]}before its name is taken as a room or a row, and not as how many.")
        if "\n" in heading:
            monster.warnings.append("Its name is taken from two lines.")
    return monsters


def _loose(text: str) -> str:
    return text.lstrip(").,;] ")


def _are_keyed(headings: list[str]) -> bool:
    """Rising numbers before names that are mostly singular belong to rooms."""
    numbered = [found for each in headings if (found := re.fullmatch(r"(\d{1,3}) (?![x×] )(\D+)", each))]
    rising = all(int(one[1]) < int(other[1]) for one, other in pairwise(numbered))
    singles = sum(int(each[1]) > 1 and singular(each[2]) == each[2] for each in numbered)
    return len(numbered) > 1 and rising and 2 * singles > sum(int(each[1]) > 1 for each in numbered)


def _dialect(block: Block, source: str) -> Dialect:
    saves, move, ac = (block.fields.get(field, "") for field in ("saves", "move", "ac"))
    if re.match(r"D ?\d+,? R", saves, re.I) and "[" not in ac and "mv" not in block.labels:
        return "dolmenwood"
    if re.match(r"D ?\d+,? W", saves, re.I):
        return "ose"
    ascending = re.match(r"1[1-9]|2\d", ac)
    by_the_round = re.match(r"(?:[A-Za-z]+ )?[1-6]0'(?! ?\(\d)", move)
    if (ascending or not ac) and by_the_round and re.search(r"\bMv\b", source):
        return "basic fantasy"
    if "att" in block.labels:
        return "ose"
    if ascending and (block.labels & {"dam", "sv", "save as", "no. of attacks"} or by_the_round):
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
        yield from labelled_lines([row for row in rows if any(row)], heading)
