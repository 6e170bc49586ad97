"""The random tables in an adventure, told apart from its key and its other numbered lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, takewhile

from rules.dice import parse
from rules.prep.tables import MOST_ROWS, faults
from rules.refusal import Refusal
from rules.state.library import Row
from vtt.readers.adventures.contents.found import FoundTable
from vtt.readers.adventures.contents.prose import plain_line, sentences
from vtt.readers.adventures.contents.table_shapes import (
    Line,
    Rows,
    cells_of,
    has_die,
    in_a_list,
    in_bullets,
    in_columns,
    is_rule,
    run_together,
)
from vtt.readers.adventures.contents.wanderers import chance_in, is_wandering, turns_in, with_monsters
from vtt.readers.findings import LONGEST_NAME, MOST_FINDINGS, RandomTable
from vtt.readers.numbers import dice
from vtt.readers.tables.coverage import table_of
from vtt.readers.tables.ranges import DIE, is_range, row_of

_MARGIN = re.compile(r"(?:> ?)*(?P<indent>\s*)(?:(?P<heading>#{1,6} )|(?P<bullet>[-*+•▶►▪] +))?")
_SUBJECT = re.compile(r"\b(?:wandering|wanderers|random|encounters|rumou?rs|events|table)\b(?! of contents)", re.I)
_TITLED = re.compile(r"\b(?:wandering|wanderers|random|encounters?|rumou?rs?|events?)\b", re.I)
_KEY_TITLE = re.compile(r"(?i)rooms?|areas?|hex(?:es)?|key|locations?|level|page")
_CHANCE = re.compile(r"(?i)\b\d(?: ?(?:-|or|to) ?\d)?[ -](?:on|in)[ -](?:an? )?1?d\d+")
_FIRST_ROW = re.compile(r"(?:[:.)] |(?<=\d) )(?=\(?0?[123](?: ?- ?\d{1,2})?(?:[.):]| [-=]|(?= [A-Za-z\d])) )")
_ONE_BAND = re.compile(r"(?i)(\d[\dd+-]{0,6}) wandering (?=(?P<name>[a-z' -]{2,40}?) ?[:(] ?(?:AC|HD)\b)")
_FIGURES = re.compile(r"#At|.{0,30}\b(?:Dam|Mv|MV|Sv|ML|XP|HP)\b|.*☐")
_USUAL_SIZES = (4, 6, 8, 10, 12, 20, 100)
_LEAD_LINES, _LONGEST_TITLE, _LONGEST_ROW, _LONGEST_LINE = 6, 100, 400, 3_000


def find_tables(text: str) -> list[FoundTable]:
    """A table needs a die or a telling title above it, and rows that fit."""
    lines = _lines(text)
    found: list[FoundTable] = []
    at = free = 0
    while at < len(lines) and len(found) < MOST_FINDINGS:
        tables = _starting_at(lines, at, free) or _one_band(lines, at)
        found += tables
        at += 1
        while tables and at < len(lines) and lines[at].start < tables[0].end:
            at += 1
        free = at if tables else free
    return found


def _lines(text: str) -> list[Line]:
    raw = text.split("\n")
    starts = accumulate((len(each) + 1 for each in raw), initial=0)
    lines = []
    for each, start in zip(raw, starts, strict=False):
        margin = _MARGIN.match(each)
        assert margin
        plain = plain_line(each[margin.end() :][:_LONGEST_LINE])
        end = min(len(text), start + len(each) + 1)
        lines.append(
            Line(plain, start, end, bool(margin["heading"]), bool(margin["bullet"]), len(margin["indent"]) > 1)
        )
    return lines


def _starting_at(lines: list[Line], at: int, free: int) -> list[FoundTable]:
    """The tables whose first row is on this line. Lines before `free` belong to the table before."""
    line = lines[at]
    first = row_of(cells_of(line)[0] if line.text.startswith("|") else line.text)
    opens = bool(first and (first.low is None or first.low <= 4 or first.low == 11)) and not line.is_heading
    if opens or (line.is_bullet and not (at and lines[at - 1].is_bullet)):
        lead = _lead(lines[max(free, at - 2 * _LEAD_LINES) : at])
        if tables := lead and _under(lead, lines[at : at + 2 * MOST_ROWS], numbered=opens):
            return tables
    if not (DIE.search(line.text) or _TITLED.search(line.text)):
        return []
    for mark in islice(_FIRST_ROW.finditer(line.text), 3):
        said = line._replace(text=" ".join(list(sentences(line.text[: mark.end()]))[-3:]).strip())
        if _die_in([said]) or _TITLED.search(said.text[-_LONGEST_TITLE:]):
            body = [line._replace(text=line.text[mark.end() :], is_heading=False), *lines[at + 1 : at + _LEAD_LINES]]
            lead = [said] if _TITLED.search(said.text) else [*_lead(lines[max(free, at - 2) : at])[:1], said]
            lead = lead if is_wandering(lead[0].text) else [said]
            if rows := _fitting(run_together(body), _die_in(lead), least=3):
                return _tables(lead, body, [rows], start=line.start)
    return []


def _one_band(lines: list[Line], at: int) -> list[FoundTable]:
    """Where only one kind of monster wanders, a stat line such as "1d6 Wandering Orcs: AC 6" stands for a table."""
    if not (band := _ONE_BAND.match(lines[at].text)):
        return []
    figures = [lines[at], *takewhile(lambda each: _FIGURES.match(each.text), lines[at + 1 : at + 2 * _LEAD_LINES])]
    row = Row(1, 1, " ".join([band[1], lines[at].text[band.end() :], *(each.text for each in figures[1:])]))
    table = RandomTable(name=f"Wandering {band['name'].lower()}", die="1d1", rows=[row])
    found = FoundTable(table=table, start=figures[0].start, end=figures[-1].end, wandering=True, printed=False)
    said = " ".join(each.text for each in lines[max(0, at - 4) : at])
    found.chance, found.check_every = chance_in(said), turns_in(said)
    return [with_monsters(found)]


def _lead(above: Sequence[Line]) -> list[Line]:
    """What introduces a table: back to its heading, or else the paragraph and any title over that."""
    lead: list[Line] = []
    gaps = 0
    for line in reversed(above):
        if not line.text or is_rule(line):
            gaps += bool(lead) and not line.text and "|" not in lead[0].text
            continue
        if (
            len(lead) == _LEAD_LINES
            or (gaps and not _is_title(line))
            or (lead and re.match(r"\w{1,3}[.)] ", line.text))
        ):
            break
        lead.insert(0, line)
        if line.is_heading or (
            _is_title(line) and _TITLED.search(line.text) and "|" not in line.text and line.text[0].isupper()
        ):
            break
    return lead


def _is_title(line: Line) -> bool:
    return line.is_heading or (len(line.text) <= _LONGEST_TITLE and not line.text.endswith("."))


def _die_in(lead: Sequence[Line]) -> str:
    """Not the die of a chance, of damage, or of a number of things."""
    for line in reversed(lead):
        text = _CHANCE.sub("", line.text.replace("dice:", ""))
        for found in reversed(list(DIE.finditer(text))):
            before, after = text[: found.start()], text[found.end() :]
            is_rolled = re.search(r"(?i)\broll(?:s|ing)? (?:an? )?\(?$", before) and not re.match(
                r" (?:damage|every|each)", after
            )
            is_label = re.match(r"\)?[:.]? ?(?:$|\||\t)|\)", after) and (_is_title(line) or not after.strip("):. "))
            opens_title = not before.strip("|( ") and _is_title(line) and not re.search(r"\bAC\b", after)
            if is_rolled or is_label or opens_title:
                return dice(found[0].lower().replace("d00", "d100")) or ""
    return ""


def _under(lead: list[Line], body: Sequence[Line], *, numbered: bool) -> list[FoundTable]:
    die, header = _die_in(lead), cells_of(lead[-1])
    is_titled = any(_is_title(each) and _SUBJECT.search(each.text) for each in lead)
    if len(header) > 1 and _KEY_TITLE.fullmatch(header[0]):
        return []
    if not numbered:
        bullets = in_bullets(body)
        is_list = is_titled and _TITLED.search(lead[0].text) and (lead[0].is_heading or die) and len(bullets.rows) >= 4
        fits = _fitting(iter([bullets]), die) if die else is_list and all(len(r.text) < 200 for r in bullets.rows)
        return _tables(lead, body, [bullets]) if fits and (is_titled or len(bullets.rows) > 3) else []
    is_rolled = len(header) > 1 and has_die(header[0])
    if not (die or is_titled or is_rolled):
        return []
    if is_range(cells_of(body[0])[0]) and (columns := in_columns(header if len(header) > 1 else [], body)):
        return _tables(lead, body, columns) if is_rolled or _fitting(iter(columns), die) else []
    listed = in_a_list(body, int(parse(die).term.bounds()[1]) if die else None)
    if rows := _fitting(run_together(body), die, least=len(listed.rows) + 1):
        return _tables(lead, body, [rows])
    if _is_a_key(listed, body, die):
        return []
    # A misprinted table is still a table, if both its title and its die say so.
    return (
        _tables(lead, body, [listed])
        if _fitting(iter([listed]), die) or (die and is_titled and len(listed.rows) > 2)
        else []
    )


def _is_a_key(listed: Rows, body: Sequence[Line], die: str) -> bool:
    """Rooms that merely follow a word about wandering monsters."""
    last = listed.rows[-1].high if listed.rows else None
    following = next((row_of(each.text) for each in body[listed.used :] if each.text), None)
    if last and following and following.low == last + 1 and following.text[:1].isupper():
        return True
    are_titled = all(re.match(r"[A-Z][\w' ]{2,30}[:.] (?!AC)\w", row.text) for row in listed.rows)
    return not die and (are_titled or sum(len(row.text) for row in listed.rows) > _LONGEST_ROW / 2 * len(listed.rows))


def _fitting(guesses: Iterator[Rows], die: str, least: int = 2) -> Rows | None:
    """The reading with the most rows that covers the die exactly, or some usual die if none is named."""

    def fits(guess: Rows) -> bool:
        low, high = guess.rows[0].low or 1, guess.rows[-1].high or 0
        usual = f"{low}d{high // low}" if high % low == 0 and high // low in _USUAL_SIZES else ""
        return bool(die or usual) and not faults(die or usual, guess.rows)

    fitting = (each for each in guesses if max(2, least) <= len(each.rows) <= MOST_ROWS and fits(each))
    return max(fitting, key=lambda each: len(each.rows), default=None)


def _tables(lead: list[Line], body: Sequence[Line], columns: list[Rows], start: int | None = None) -> list[FoundTable]:
    said = " ".join(each.text for each in lead)
    name, die = _name(lead), _die_in(lead)
    notes = " ".join(each.text for each in lead if len(cells_of(each)) == 1 and each.text.strip(":") != name)
    # Prose that leads up to a table stays with its room.
    own = [each for each in lead if _is_title(each) and (each is lead[0] or each is lead[-1])]
    start = (
        start
        if start is not None
        else own[0].start
        if own and not row_of(own[0].text) and _is_its(own[0], lead)
        else body[0].start
    )
    found = []
    for each in columns:
        try:
            table = table_of(", ".join(filter(None, (name, each.column)))[:LONGEST_NAME], die, each.rows, notes)
        except Refusal:
            continue  # Its text stays where it stood.
        made = FoundTable(table=table, start=start, end=body[each.used - 1].end, wandering=is_wandering(said))
        if made.wandering:
            made.chance, made.check_every = chance_in(said), turns_in(said)
        found.append(with_monsters(made))
    return found


def _is_its(title: Line, lead: list[Line]) -> bool:
    return bool(_SUBJECT.search(title.text) or _die_in([title])) or (title is lead[-1] and len(cells_of(title)) > 1)


def _name(lead: list[Line]) -> str:
    titles = [each.text for each in lead if _is_title(each) and len(cells_of(each)) == 1]
    titles.sort(key=lambda each: not (_SUBJECT.search(each) or DIE.search(each)))
    header = [cell for cell in cells_of(lead[-1])[1:2] if not re.fullmatch(r"(?i)results?|entry", cell)]
    labels = [each.text.partition(":")[0] for each in lead if ":" in each.text[:LONGEST_NAME]]
    if titles and not (_SUBJECT.search(titles[0]) or DIE.search(titles[0])):
        titles.insert(1, "".join(header))
    for title in (*titles, *header, *labels):
        bare = re.sub(
            r"(?i)\((?![^()]*\b(?:levels?|rooms?|areas?|day|night)\b(?! ?\)? ?per))[^()]*\)?|:(?! level).*|\. .*",
            "",
            title,
        )
        bare = re.sub(r"(?i)\broll(?: an?| on)?\b", "", DIE.sub("", bare))
        if bare := " ".join(bare.split()).strip(" :.,-|"):
            return bare.capitalize() if bare.isupper() or bare.islower() else bare
    return "Wandering monsters" if is_wandering(" ".join(each.text for each in lead)) else "Table"
