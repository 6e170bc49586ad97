"""A monster's name and number, from the words before its figures."""

import re

from vtt.readers.findings import LONGEST_NAME
from vtt.readers.numbers import DICE

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_NUMBERS = {word: str(place) for place, word in enumerate([*_WORDS, "sixteen"], 1)} | {"twenty": "20"}
_COUNT = rf"{DICE}|\d{{1,3}}|{'|'.join(_NUMBERS)}"
_COUNT_FIRST = re.compile(rf"({_COUNT}) ?[x×]? (?=[^\W\d])(.+)", re.I)
_COUNT_LAST = re.compile(rf"(.+?) ?(?:[(\[]x? ?({_COUNT})[)\]]|(?: x ?|× ?| (?=\d*d\d))({DICE}|\d{{1,3}}))", re.I)
_IN_PROSE = re.compile(rf".*\b((?:{_COUNT}|an?|the|their|his|her) (?:[^\W\d][\w'-]* ?){{1,4}})", re.I)
_PROSE = re.compile(r"\b(?:is|are|live|lives|holds?|contains?|lurks?|here|there|by)\b", re.I)
_KIND = re.compile(
    r"(?:(?:tiny|small|medium|large|huge|size)\b.*[-,] ?)?(?:lawful|neutral|chaotic|any alignment)(?: good| evil)?",
    re.I,
)
_UNFINISHED = re.compile(r"[^\W\d][^.:#]*(?: of| the| and|,)", re.I)
_TITLE = re.compile(r"(?:(?:[A-Z][^\W\d][\w'-]{0,20}|of|the),?(?: |$)){1,5}")
_SECTION = re.compile(r"\b(?:monsters?|creatures|bestiary|appendix|encounters?|npcs|stats|statistics)\b", re.I)
_LOOK_BACK = 12
_PLURALS = {
    "(?:(?<=mumm|harp)|(?<=fl|ar))ies": "y",
    "(?<=[lr])ves": "f",
    "ieves": "ief",
    "(?<!speci)men": "man",
    "(?<=ch|sh|ss)es": "",
    "(?<![suo])(?<!cyclop)s": "",
}


def split_lead(lead: str) -> tuple[str, str, str]:
    """The text before a block: what belongs to the block before, its heading, and its own description."""
    lines = lead.removesuffix("\n(").rstrip(" :(,;-[").split("\n")
    if last := lines.pop().strip():
        if (last[0].islower() and lines and lines[-1][-1:].isalnum()) or (
            lines and _UNFINISHED.fullmatch(lines[-1]) and _TITLE.fullmatch(f"{lines[-1]} {last}")
        ):  # a wrapped line
            last = f"{lines.pop()} {last}"
        earlier, _, sentence = last.rstrip(".").rpartition(". ")
        if len(sentence) > LONGEST_NAME and (label := re.search(r": ([A-Z][^:]{2,50})$", sentence)):
            return "\n".join(lines), label[1], last[: -len(label[0])]
        if len(sentence) > LONGEST_NAME or _PROSE.search(sentence):
            found = _IN_PROSE.fullmatch(" ".join(sentence.split()[-8:])[-120:].removesuffix(" here"))
            return "\n".join(lines), re.sub(r"(?i)^(?:an?|the|their|his|her) ", "", found[1]) if found else "", last
        return "\n".join(lines), sentence, "" if earlier.isdigit() else earlier
    near = range(len(lines) - 1, max(-1, len(lines) - 1 - _LOOK_BACK), -1)
    headings = [at for at in near if _is_heading(lines[at]) and not _is_prose(lines, at)]
    if not headings:
        return lead, "", ""
    # A short description may stand between the name and the figures.
    headings = [at for at in headings[:2] if not lines[at].endswith(".")] or headings
    first = end = headings[0]
    first -= bool(first and _is_wrapped(lines[first - 1], lines[first]))
    return "\n".join(lines[:first]), "\n".join(lines[first : end + 1]), "\n".join(lines[end + 1 :])


def _is_prose(lines: list[str], at: int) -> bool:
    """Whether a short line is only part of a wrapped sentence."""
    line, below = lines[at], "".join(lines[at + 1 : at + 2])
    if line[:1].islower() and line.endswith("."):
        return True
    return below[:1].islower() and not _KIND.fullmatch(below) and len(line.split()) > 3 and not _TITLE.fullmatch(line)


def _is_wrapped(above: str, line: str) -> bool:
    """Whether a name began on the line above. One word there is more often a heading."""
    if not _TITLE.fullmatch(f"{above} {line}") or _SECTION.search(above):
        return False
    repeated = set(singular(above).lower().split()) & set(line.lower().split())
    alike = above.isupper() == line.isupper() and (" " in above or above.isupper())
    return bool(_UNFINISHED.fullmatch(above)) or line[:1].islower() or (alike and not repeated)


def _is_heading(line: str) -> bool:
    line = line.strip()
    if len(line) > LONGEST_NAME or _KIND.fullmatch(line):
        return False
    is_sentence = line.endswith((".", "!", "?")) and len(line.split()) > 3
    return bool(re.search(r"[^\W\d]", line)) and not is_sentence and ": " not in line


def name_and_count(heading: str) -> tuple[str, str]:
    name = re.sub(r"^(?:\d{1,3}[.)] |and )", "", " ".join(heading.split()).strip("#*:;,.- "))
    count = ""
    if found := _COUNT_LAST.fullmatch(name):
        # A number before the name as well is that of a row or a room.
        name, count = re.sub(r"^[\d-]+ ", "", found[1]), found[2] or found[3]
    elif found := _COUNT_FIRST.fullmatch(name):
        count, name = found.groups()
    return name.strip("*:,- "), _NUMBERS.get(count.lower(), count)


def singular(name: str) -> str:
    """One of a band: each creature on the table is numbered under this name."""
    head, of, tail = name.partition(" of ")
    for ending, one in _PLURALS.items():
        if found := re.search(f"{ending}$", head, re.I):
            return head[: found.start()] + (one.upper() if head.isupper() else one) + of + tail
    return name
