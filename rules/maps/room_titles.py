"""A generator names no rooms, so the GM's list would be all "A chamber". Each gets a title from what is in it."""

import re

from rules.state.crawl import Place
from rules.state.plan import Plan, PlanRoom

LONGEST = 48
_NAMELESS = re.compile(r"A (?:[\w-]+ )?(?:chamber|passage)")
_NUMBER = re.compile(r"(?:Room )?(\d{1,3}[a-z]?)\.(?:\s+|$)")
_LABEL = re.compile(r"(\w+(?: \w+)?): ")
_SAYS_NOTHING = re.compile(r"(?:North|South|East|West): |Empty$")
_ASIDE = re.compile(r" ?\([^()]*\)")
_SENTENCE_END = re.compile(r"[.;!?](?: |$)|: (?=DC)")
_CLAUSE_END = re.compile(r"[,:] | (?:which|that|is|are|has|have|can|lies?|sits?|stands?|hangs?|runs?|fills?) ")
_LOOSE_END = re.compile(r"(?: (?:a|an|the|of|in|on|to|at|by|and|or|with|from|into))+$")
# Of several things in a room, the one that it would be remembered by.
_TELLING = ("Monster", "Trap", "Trick")


def _gist(line: str) -> str:
    label = _LABEL.match(line)
    words = _SENTENCE_END.split(_ASIDE.sub("", line[label.end() if label else 0 :][:400]))[0].replace(" x ", " ")
    if label and "treasure" in label[1].lower():
        return label[1]
    if len(words) > LONGEST and len((clause := _CLAUSE_END.split(words)[0]).split()) > 2:
        words = clause
    if len(words) > LONGEST:
        words = _LOOSE_END.sub("", words[: LONGEST + 1].rpartition(" ")[0]).rstrip(",") + "…"
    words = re.sub(r"\b1 ", "", words)
    return words[:1].upper() + words[1:]


def _by_size(room: PlanRoom, feet: int) -> str:
    across, down = ((max(axis) - min(axis) + 1) * feet for axis in zip(*room.squares, strict=True))
    return f"{room.name.removeprefix('A ').capitalize()}, {across} × {down} ft"


def by_number(rooms: list[PlanRoom]) -> list[PlanRoom]:
    """Those with none come last."""

    def rank(room: PlanRoom) -> str:
        number = _NUMBER.match(room.notes)
        return number[1].zfill(3 + number[1][-1].isalpha()) if number else "last"

    return sorted(rooms, key=rank)


def keyed(place: Place, room: PlanRoom, plan: Plan) -> dict[str, str]:
    """The fields of a room's place. Players still get the plain name that the file's reader gave it."""
    number = _NUMBER.match(room.notes)
    notes, name = room.notes[number.end() if number else 0 :][:10_000], place.name
    if _NAMELESS.fullmatch(name):
        lines = [each for each in notes.splitlines() if not _SAYS_NOTHING.match(each)]
        lines.sort(key=lambda each: not each.startswith(_TELLING))
        name = next(filter(None, map(_gist, lines)), "") or _by_size(room, plan.feet)
    return {"key": number[1] if number else "", "name": name[:60], "public_name": place.name, "notes": notes}
