"""A monster's name and number, from the words before its figures."""

import re

from vtt.readers.findings import LONGEST_NAME
from vtt.readers.numbers import DICE

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_NUMBERS = {word: str(place) for place, word in enumerate([*_WORDS, "sixteen"], 1)} | {"twenty": "20"}
_COUNT = rf"{DICE}|\d{{1,3}}|{'|'.join(_NUMBERS)}"
_COUNT_FIRST = re.compile(rf"({_COUNT}) ?[x×]? (?=[^\W\d])(.+)", re.I)
_COUNT_LAST = re.compile(rf"(.+?) ?(?:[(\[]x? ?({_COUNT})[)\]]|(?: x|×) ?(\d{{1,3}}))", re.I)
_IN_PROSE = re.compile(rf".*\b((?:{_COUNT}|an?|the) (?:[^\W\d][\w'-]* ?){{1,4}})", re.I)
_PROSE = re.compile(r"\b(?:is|are|live|lives|holds?|contains?|lurks?|here|there|by)\b", re.I)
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
        if last[0].islower() and lines and lines[-1][-1:].isalnum():  # a wrapped line
            last = f"{lines.pop()} {last}"
        earlier, _, sentence = last.rstrip(".").rpartition(". ")
        if len(sentence) > LONGEST_NAME or _PROSE.search(sentence):
            found = _IN_PROSE.fullmatch(" ".join(sentence.split()[-8:])[-120:].removesuffix(" here"))
            return "\n".join(lines), re.sub(r"(?i)^(?:an?|the) ", "", found[1]) if found else "", last
        return "\n".join(lines), sentence, "" if earlier.isdigit() else earlier
    near = range(len(lines) - 1, max(-1, len(lines) - 1 - _LOOK_BACK), -1)
    headings = [at for at in near if _is_heading(lines[at])]
    if not headings:
        return lead, "", ""
    # A short description may stand between the name and the figures.
    headings = [at for at in headings[:2] if not lines[at].endswith(".")] or headings
    return "\n".join(lines[: headings[0]]), lines[headings[0]], "\n".join(lines[headings[0] + 1 :])


def _is_heading(line: str) -> bool:
    line = line.strip()
    is_sentence = line.endswith((".", "!", "?")) and len(line.split()) > 3
    return len(line) <= LONGEST_NAME and bool(re.search(r"[^\W\d]", line)) and not is_sentence and ": " not in line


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
