"""Lines that begin as an entry of a key does. Whether one is an entry depends on its neighbours."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from vtt.readers.adventures import signs
from vtt.readers.adventures.lines import Line
from vtt.readers.findings import LONGEST_NAME

_WORDS = r"room|area|hex|location|cave|chamber|site|encounter|zone|lair|building|cell|no\.|raum|salle|sala|stanza"
WORD = rf"(?i:(?:dungeon |map |encounter )?(?:{_WORDS})(?:e?s)?)"
_SPELT = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve")
_ORNAMENT = r"(?:[\u2190-\u245f\u2500-\u2775\u2794-\u2bff\ufe0f\U0001f000-\U0001faff]{1,3} ?)?"
_ROMAN_HEX = r"(?![MSL]V)([A-HJ-UWYZ])-?(X{0,2}(?:I[VX]|V?I{1,3}|[VX]))"  # a lettered column, and its row
_KEY = (
    rf"(?<=[(\[])\d\d?, ?\d\d?(?=[)\]])|(?<=[a-zA-Z] )(?i:{'|'.join(_SPELT)})|"
    r"0\d \d\d(?=[-.:]? [A-Z]|[-.:]?$)|\d\d 0\d\b|"  # a hex's column and row, where a nought shows it to be one
    r"\d{1,3}(?:\.\d{1,3}|,\d\d(?!\d))[a-z]?|\d{1,4}(?:[A-Za-z]|\.[a-z](?=[ .)]))?|[A-Z]{1,3}[-.]?\d{1,3}[A-Za-z]?"
    rf"|{_ROMAN_HEX}(?=(?:[.:)]| [-–—]) \D)|[IVX]{{2,6}}|[A-Z]|[a-z](?=[.)] )|[①-⑳❶-❿]"
)
_MORE = (
    r"(?:(?: ?[-–&+/] ?|, ?| and | to )(?:[A-Z]{0,2}\d{1,4}[A-Za-z]?|(?<=[a-z][-–])[a-z])(?=[.:),]| [^a-z]| and |$))"
)
_LEADING = re.compile(
    rf"{_ORNAMENT}(?P<word>{WORD} ?)?(?P<open>[#§(\[] ?)?(?P<key>{_KEY})(?P<more>{_MORE}{{0,6}})"
    r"(?:(?P<stop>[)\]][.:]?|\.\)|[.:](?!\d)| ?[-–—]{1,2}(?= )|[–—](?!\d)| \|)|(?= |$)) ?(?:[-–—:] )?"
)
_TRAILING = re.compile(rf"(?P<name>.{{3,60}}?) [(\[](?P<word>{WORD} )?#?(?P<key>{_KEY})[)\]]:?")
_PARTS = re.compile(r"([A-Z]*)[-.]?(\d+)(?:[-.,](\d+))?\.?([A-Za-z]?)")
# A line that ends so was wrapped, and the number after it belongs to its sentence.
_UNFINISHED = re.compile(
    r"(?:\b(?:rooms?|areas?|hex|page|level|see|to|in|and|or|of|at|from|the|than|is|AC|HD|ML|XP)|[#,(])$"
)
_NAME_END = re.compile(r":|(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bMt)[.!](?= |$)| [-–—]{1,2} |—")
# A monster with its count after its name, so that the number before it is a key.
_COUNTED = re.compile(r"(?:(?!HD|HP|AC)[A-Za-z,-]+ ){1,4}(?:\(?\d?[dD]\d|\(\d+\)|[x×] ?\d)")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = ["X" * tens + units for tens in range(4) for units in _UNITS]
_KEY_COLUMN = re.compile(rf"(?i)(?:{WORD}|key|map|#|no|number|id)(?: ?(?:#|no\.?|number|id))?")

Setting = Literal["heading", "bold", "capitals", "row", "plain"]
Alphabet = Literal["numbers", "letters", "small letters", "roman", "hexes"]


class Style(NamedTuple):
    """An author sets every entry of one key alike."""

    setting: Setting
    depth: int
    indent: int
    word: str
    stop: str
    alphabet: Alphabet


class Order(NamedTuple):
    series: str  # the D of D4, or the 2 of 2.4
    number: int
    part: str = ""


@dataclass(slots=True, eq=False)
class Label:
    at: int  # its line
    key: str
    name: str
    length: int  # of the line's words that the key and the name take up
    style: Style
    first: Order
    last: Order  # where one entry serves several rooms

    @property
    def stands_out(self) -> bool:
        return self.style.setting != "plain" or bool(self.style.word) or self.style.alphabet == "hexes"


def labels_of(lines: list[Line]) -> list[Label]:
    labels, keyed_table = [], False
    for at, line in enumerate(lines):
        above = lines[at - 1] if at else Line(0, "")
        is_row = line.raw.lstrip().startswith("|")
        if is_row and not above.raw.lstrip().startswith("|"):
            keyed_table = bool(_KEY_COLUMN.fullmatch(line.words.strip("| ").partition("|")[0].strip()))
        elif label := label_of(line, at):
            wrapped = not above.is_title and not line.bullet and _UNFINISHED.search(above.raw.rstrip()[-12:])
            if is_row and not (keyed_table or label.style.word):
                continue
            if not wrapped or label.style.setting != "plain" or label.name or line.words.startswith(f"{label.key}:"):
                labels.append(label)
    _read_dashes_and_numerals(labels)
    roman_hexes = {each.key for each in labels if re.fullmatch(_ROMAN_HEX, each.key)}
    # One or two are abbreviations.
    return [each for each in labels if len(roman_hexes) > 2 or each.key not in roman_hexes]


def label_of(line: Line, at: int = 0) -> Label | None:
    if line.furniture or (line.quoted and not line.depth):
        return None
    is_row = line.raw.lstrip().startswith("|")
    margin = len(line.words) - len(line.words.lstrip("| ")) if is_row else 0
    found = _LEADING.match(line.words, margin)
    if not found or (found["key"] in "AI" and not (found["stop"] or found["word"] or line.bold == found["key"])):
        return _trailing(line, at)
    if found["open"] and found["open"][0] in "([" and (found["stop"] or " ")[0] not in ")]":
        return None
    key, word, rest = found["key"], (found["word"] or "").strip().lower().rstrip("s"), line.words[found.end() :]
    if not key.isascii():
        key = str(int(unicodedata.numeric(key[0]))) if len(key) == 1 else key
    key = str(_SPELT.index(key.title()) + 1) if key.title() in _SPELT else key.replace(" ", "")
    if not (order := _order(key)):
        return None
    name, length = _name(line, found.end(), is_row)
    setting: Setting = "row" if is_row else "heading" if line.depth else "bold" if line.bold else "plain"
    is_hex = bool(re.fullmatch(r"\d{4}|\d\d\.\d\d|\d\d?,\d\d?", key) or re.fullmatch(_ROMAN_HEX, key))
    if setting == "plain" and name.isupper() and len(name) > 3 and not is_hex:
        setting = "capitals"
    stop = (found["open"] or "").strip() + (found["stop"] or "").strip()[:1] or ("" if found["key"].isascii() else "o")
    if setting in ("plain", "capitals", "bold") and not _could_begin(line, rest, bool(stop), bool(word or is_hex)):
        return None
    alphabet: Alphabet = "hexes" if is_hex else "numbers"
    if key.isalpha() and not is_hex:
        alphabet = "roman" if len(key) > 1 else "letters" if key.isupper() else "small letters"
    style = Style(
        setting, line.depth, line.indent // 2 if line.indent > 1 else 0, word, "." if is_hex else stop, alphabet
    )
    further = re.findall(r"[A-Z]*\d+[A-Za-z]?", found["more"])
    last = max(order, _order(further[-1]) or order) if further else order
    return Label(at, key + found["more"].replace("–", "-"), name, length, style, order, last)


def _could_begin(line: Line, rest: str, stopped: bool, worded: bool) -> bool:
    """Prose and stat lines begin with numbers too."""
    if re.search(r"(?:\. ?){4}\d+$", rest):
        return False  # a table of contents
    if stopped or (line.bold and len(line.bold) <= len(line.words) - len(rest)):
        return bool(rest or line.bold or worded or line.words[-1] in ".:")
    if not rest:
        return worded
    return (rest[0].isupper() or rest[0] in "\"“'‘(") and (not signs.is_stat_block(rest) or bool(_COUNTED.match(rest)))


def _trailing(line: Line, at: int) -> Label | None:
    """Kitchen (Area 4)."""
    title = line.words if line.depth else line.bold
    found = _TRAILING.fullmatch(title)
    if not found or not (order := _order(found["key"])):
        return None
    word = (found["word"] or "").strip().lower()
    style = Style("heading" if line.depth else "bold", line.depth, 0, word, "after", "numbers")
    return Label(at, found["key"], found["name"], len(title), style, order, order)


def _order(key: str) -> Order | None:
    if hexed := re.fullmatch(_ROMAN_HEX, key):
        return Order(hexed[1], _ROMAN.index(hexed[2]))
    if key.isalpha():
        return (
            Order("", ord(key.upper()) - 64)
            if len(key) == 1
            else Order("", _ROMAN.index(key))
            if key in _ROMAN
            else None
        )
    parts = _PARTS.fullmatch(key)
    if not parts or parts[1] in ("AC", "HD", "HP", "XP", "ML", "MV", "DC", "CR"):
        return None
    letters, number, second, part = parts.groups()
    return Order(letters + number.zfill(4), int(second), part) if second else Order(letters, int(number), part.lower())


def _name(line: Line, start: int, is_row: bool) -> tuple[str, int]:
    """The name after the key, and where it ends."""
    rest = line.words[start:]
    if is_row:
        name, _, more = rest.partition("|")
        named = more.strip("| ") and len(name) <= LONGEST_NAME and not name.strip().endswith(".")
    elif line.depth or len(line.bold.rstrip(":.-–— ")) > start:
        name, named = rest if line.depth else line.bold[start:], True
    else:
        name = _NAME_END.split(rest, maxsplit=1)[0]
        after = rest[len(name) :].strip()
        words = re.sub(r"\(.*?\)", "", name).split()
        titled = all(not word[0].islower() for word in words if len(word) > 4) and not name[:1].isdigit()
        brief = len(words) <= (6 if titled else 4 if after[:1] in (":", "-", "–", "—") else 0)
        named = (name.isupper() or brief) and after != "." and not name[:1].islower() and not signs.has_figures(name)
        named = named and name.count("(") == name.count(")") and not name.endswith(",")
    if not named or len(name.strip()) > LONGEST_NAME:
        return "", start
    return name.strip(" :.-–—"), start + len(name)


def _read_dashes_and_numerals(labels: list[Label]) -> None:
    """Beside 2-1 or 2-4, 2-3 is the third room of level 2 and no range. Beside II, I is one and no letter."""
    dashed = [(each, parts) for each in labels if (parts := re.fullmatch(r"(\d+)-(\d+)([A-Za-z]?)", each.key))]
    levelled = {each.style for each, parts in dashed if int(parts[2]) <= int(parts[1])}
    levelled |= {
        each.style
        for (each, one), (following, other) in pairwise(dashed)
        if each.style == following.style and one[1] == other[1] and int(one[2]) < int(other[2])
    }
    for label, parts in dashed:
        if label.style in levelled:
            label.first = label.last = Order(parts[1].zfill(4), int(parts[2]), parts[3].lower())
    numerals = {each.style for each in labels if each.key == "II"}
    for label in labels:
        if label.key in _ROMAN and (style := label.style._replace(alphabet="roman")) in numerals:
            label.style = style
            label.first = label.last = Order("", _ROMAN.index(label.key))
