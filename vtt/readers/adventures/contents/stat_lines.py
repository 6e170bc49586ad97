"""Stat lines in a room, each with the name and number that stand before it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from msgspec import Struct

from vtt.readers.adventures.contents.creatures import key_of, spelling, titled
from vtt.readers.adventures.contents.mentions import mentions
from vtt.readers.adventures.contents.prose import Paragraph, paragraphs, sentences
from vtt.readers.adventures.contents.words import (
    ARTICLES,
    AUXILIARIES,
    DEFINITE,
    PREPOSITIONS,
    ROLL,
    count_of,
    is_grammar,
    is_verb,
)
from vtt.readers.findings import LONGEST_NAME, MOST_FINDINGS, Monster
from vtt.readers.monsters.figures import monster_from
from vtt.readers.monsters.naming import name_and_count
from vtt.readers.monsters.scanning import blocks
from vtt.readers.monsters.stat_blocks import read_stat_blocks

_TICK_BOXES = re.compile(r"\.?\s{0,3}(?:HP)?[\s\d☐□❑❏▢]{0,2000}[☐□❑❏▢]")
# Cairn and its kin put the figure first: "6 HP, 1 Armor, 12 STR, bite (d8)".
_FIGURE_FIRST = re.compile(r"\b(\d{1,2}) ?HP\b,? (?=(?:\d Armou?r|\d\d? (?:STR|DEX|WIL))\b)[^\n]{0,200}", re.I)
_WEAPON = re.compile(r"[a-z][a-z ]{1,30}\(\d?d\d+")
_KEY = re.compile(r"^(?:(?:room|area) )?(?:[A-Z]?\d{1,4}[a-z]?|[A-Z])(?:[.):]| -) ", re.I)
_LABEL = re.compile(r"^(?:monsters?|encounters?|creatures?|occupants?|npcs?|stats?|enem(?:y|ies)) ?[:-] ?", re.I)
_WORD = re.compile(rf"(?:{ROLL})\b|\d+[a-z]*|[^\W\d_][\w'-]*|[,;:]")
_PERSON = re.compile(
    r"(?<=[a-z,] )(?<!\ban )(?<!\ba )([A-Z][a-z]*[a-rt-z](?: [A-Z][a-z]*[a-rt-z])?)(?:, (?:an?|the) [\w -]{1,40})?$"
)
_LOOT = re.compile(r"\bTreasure:(?=[^.\n]{0,60}(?:\d ?[cegps]p\b|worth|gem))", re.I)
_HIT_POINTS = re.compile(r"(?i)\b(?:hps?|hit points)(?::|(?= \d+,)) ?(\d{1,3}(?:, ?\d{1,3})*)(?![\dd])")
_SIZE = re.compile(r" \d+' ?[x×] ?\d+'")  # of the room
_LOOK_BACK, _MOST_WORDS, _LONGEST_NOTES = 400, 4, 1_500


class StatLine(Struct, frozen=True):
    name: str  # empty if none stands near it
    count: int | str | None
    figures: str
    notes: str = ""
    is_elsewhere: bool = False  # it wanders, or belongs to the whole adventure

    def sheet(self) -> Monster:
        """Read apart from the room, so that a poisoned needle nearby gives it no poison."""
        if first := _FIGURE_FIRST.match(self.figures):
            attacks = " or ".join(f"{each.strip()})" for each in _WEAPON.findall(self.figures))
            found = [monster_from({"name": self.name, "hp": first[1], "attacks": attacks, "notes": self.figures})]
        else:
            found = read_stat_blocks(f"{self.name or 'Monster'}\n{self.figures}\n\n{self.notes}")
        sheet = found[0] if found else Monster(notes=self.figures)
        sheet.name, sheet.count = self.name or "Monster", None
        return sheet


def split_stat_lines(written: list[Paragraph]) -> tuple[list[StatLine], list[Paragraph]]:
    """The stat lines, and the paragraphs without them."""
    joined = _joined(written)
    lines: list[StatLine] = []
    rest: list[Paragraph] = []
    for at, paragraph in enumerate(joined):
        if paragraph.text.startswith("|") and (tabled := read_stat_blocks(paragraph.text)):
            lines += _in_table(paragraph.text, tabled, rest)
            continue
        kept, done = "", 0
        spans = list(islice(_spans(paragraph.text), MOST_FINDINGS))
        for (start, end), (following, _) in pairwise([*spans, (len(paragraph.text), 0)]):
            lead = paragraph.text[done:start]
            name, count = _named(_SIZE.sub("", lead[-_LOOK_BACK:]))
            notes = ""
            if not re.search(r"\w", lead) and not done:
                name, count = _named_above(rest)
                notes = _powers_below(joined[at + 1 : at + 9])
            wanders = bool(re.match("wandering ", name, re.I))
            name = titled(re.sub(r"(?i)^wandering ", "", name))[:LONGEST_NAME]
            figures = _with_hit_points(paragraph.text[start:end], paragraph.text[end:following])
            lines.append(StatLine(name, count, figures, notes, wanders))
            kept, done = kept + re.sub(r"[\s(\[:]*$", "", lead), end
            if lead.rstrip().endswith(("(", "[")):
                done += paragraph.text[end : end + 1] in ")]"
            else:
                kept += ". "
        rest.append(paragraph._replace(text=kept + paragraph.text[done:]))
    return lines, rest


def _with_hit_points(figures: str, after: str) -> str:
    """Those of each creature may follow the block, and then they tell how many there are."""
    listed = _HIT_POINTS.search(after[:_LOOK_BACK])
    return f"hp {listed[1]}, {figures}" if listed and not _HIT_POINTS.search(figures) else figures


@lru_cache(maxsize=2)
def stat_lines_in(adventure: str) -> dict[str, StatLine]:
    """By spelling, the first of each name."""
    lines = split_stat_lines(paragraphs(adventure))[0]
    return {spelling(each.name): each for each in reversed(lines) if each.name}


def _joined(written: list[Paragraph]) -> list[Paragraph]:
    """A block with a field to each bullet becomes one paragraph."""
    field = re.compile(
        r"(?i)(?:AC|HD|HP|MV|ML|SV|XP|AL|THAC0|Armou?r Class|Hit (?:Dice|Points)|(?:No\. of )?Attacks?|Damage|"
        r"Move(?:ment)?|Morale|Saves?(?: As)?|Saving Throws?|Alignment)\b[: ][^\n]{0,80}"
    )
    joined: list[Paragraph] = []
    for before, each in zip([Paragraph(""), *written], written, strict=False):
        if field.fullmatch(each.text) and field.fullmatch(before.text) and len(joined[-1].text) < _LONGEST_NOTES:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text}\n{each.text}")
        else:
            joined.append(each)
    return joined


def _spans(text: str) -> Iterator[tuple[int, int]]:
    done = 0
    found = [(each.start, each.end) for each in islice(blocks(text), MOST_FINDINGS)]
    for start, end in sorted([*found, *(each.span() for each in _FIGURE_FIRST.finditer(text))]):
        if start >= done:
            if loot := _LOOT.search(text, start, end):  # the room's, and no treasure type
                end = loot.start()
            ticked = _TICK_BOXES.match(text, end)
            done = ticked.end() if ticked else end
            yield start, done


def _in_table(table: str, monsters: list[Monster], above: list[Paragraph]) -> Iterator[StatLine]:
    """With its labels down the side, and a column to a monster."""
    rows = [row.strip("| ").split(" | ") for row in table.split("\n")]
    rows = [row for row in rows if len(row) > 1]
    for column, monster in enumerate(monsters, -len(monsters)):
        figures = "\n".join(f"{row[0].rstrip(':')}: {row[max(column, 1 - len(row))]}" for row in rows)
        name, count = (monster.name, monster.count) if monster.name else _named_above(above)
        yield StatLine(titled(name), count, figures)


def _named(lead: str) -> tuple[str, int | str | None]:
    """From the words that lead up to the figures: a label such as "6 Orcs:", or the end of a sentence."""
    lead = re.sub(r"[\s(\[:;,.=-]*$", "", re.sub(r" \([^()\n]{1,25}, $", "", lead))
    last_line = lead.rpartition("\n")[2]
    is_own_line = "\n" in lead and re.match(r"[A-Z]|\d\S* [A-Z]", last_line)
    said = [*sentences(last_line if is_own_line else lead), ""]
    sentence = _LABEL.sub("", _KEY.sub("", said[-2] if len(said) > 1 else "").lstrip(").,;] "))
    first, _, last = sentence.rpartition(": ")
    # In "Grell: the cook (AC 9)" the name comes first, and in "KITCHEN: two cooks (AC 9)" last.
    is_counted = any(count_of(word) for word in _WORD.findall(last.lower())) or any(mentions(last, {}))
    for label in (last, "" if is_counted or first.isupper() else first):
        name, count = name_and_count(re.sub(r"^\((\d+)\)", r"\1", label))
        name = re.sub(r"(?i)^(?:an?|the) ", "", name)
        words = name.lower().split()
        is_prose = any(_is_prose(word) for word in words[1:]) or (words and is_grammar(words[0]))
        is_prose = (
            is_prose or any(is_verb(word) for word in words[1:-1]) or (name.islower() and any(mentions(name, {})))
        )
        is_prose = is_prose or any(key_of(word) and word.endswith("s") for word in words[:-2])
        if 0 < len(words) <= _MOST_WORDS + 1 and not (is_prose and not name.istitle()):
            return name, count_of(count.lower().replace(" ", ""))
    return _last_phrase(sentence)


def _is_prose(word: str) -> bool:
    return (is_grammar(word) and word not in ("of", "the") and word[0] != "(") or word in AUXILIARIES


def _last_phrase(sentence: str) -> tuple[str, int | str | None]:
    named = list(mentions(sentence, {}))
    if (person := _PERSON.search(sentence)) and not any(mentions(person[0], {})):
        return person[1], None
    words = _WORD.findall(sentence)
    while words and words[-1].lower() in ("here", "inside", "within", "each", "there"):
        words.pop()
    # The last thing counted, else the last thing with an article.
    marks = [(at, count_of(word.lower())) for at, word in enumerate(words[:-1])]
    counted = [(at, count) for at, count in marks if count and not is_grammar(words[at + 1].lower())]
    articled = [(at, None) for at, _ in marks if words[at].lower() in ARTICLES | DEFINITE]
    # In "A hag sits by the pool", the pool is only where she is.
    articled = [each for each in articled if not each[0] or words[each[0] - 1].lower() not in PREPOSITIONS] or articled
    at, count = (counted[-1:] or articled[-1:] or [(-1, None)])[0]
    name: list[str] = []
    for word in words[at + 1 :]:
        if name and (is_grammar(word.lower()) or (is_verb(word.lower()) and word != words[-1])):
            break
        name.append(word)
    if len(name) > 1 and name[-1] != words[-1] and words[at].lower() in ARTICLES and re.search(r"[^siu]s$", name[-1]):
        name.pop()  # what it does
    known = next((each for each in reversed(named) if each.is_here), named[-1] if named else None)
    # "2 mummy claws" are not mummies, but "2 hungry goblins" are goblins.
    is_inner = known and spelling(known.name.split()[-1]) in map(spelling, name[:-1]) and name[-1] == words[-1]
    is_whole = name and (name[-1] == words[-1] or " ".join(name).istitle())
    is_sort = known and len(name) == 2 and not key_of(known.name) and is_whole  # "moor hounds"
    if known and not is_inner and not is_sort:
        return known.name, known.count
    return " ".join(name[-_MOST_WORDS:]), count


def _named_above(above: list[Paragraph]) -> tuple[str, int | str | None]:
    """Figures on a line of their own belong to a heading above, or else to whoever was last spoken of."""
    for each in reversed(above[-4:]):
        is_label = each.is_heading or (len(each.text) <= LONGEST_NAME and not each.text.endswith("."))
        if is_label and not _KEY.match(each.text):
            return _named(each.text)
    for each in reversed(above[-4:]):
        named = [found for sentence in sentences(each.text) for found in mentions(sentence, {})]
        if best := next((found for found in named if found.is_here), None) or next(iter(named), None):
            return best.name, best.count
        if each.stressed and not _KEY.match(each.stressed[0]):
            return _named(each.stressed[0])
    title = _KEY.sub("", above[-1].text) if above else ""
    return _named(title) if len(title) <= LONGEST_NAME or key_of(title) else ("", None)


def _powers_below(below: list[Paragraph]) -> str:
    """The bullets under a block of its own."""
    end = next((at for at, each in enumerate(below) if not each.is_item or any(_spans(each.text))), len(below))
    items = (each.text for each in below[:end] if not re.match(r"(?i)(?:treasure|trap|loot|secret|exit)", each.text))
    return "\n".join(items)[:_LONGEST_NOTES]
