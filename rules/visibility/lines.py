"""Log entries, as one reader may see them."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules.log import Audience, Entry, GameTime, Kind, Post
from rules.table.table import Person

_THROWN = re.compile(r"\dd\d\S* \(")


class Line(Struct, kw_only=True, omit_defaults=True):
    id: str
    kind: Kind
    text: str
    speaker: str = ""
    result: str = ""
    rule: str = ""
    working: list[str] = []
    aside: str = ""
    about: str = ""
    hp_change: int | None = None
    undone: bool = False
    at: str = ""  # the real time, in ISO 8601
    game_time: GameTime | None = None
    post: Post | None = None  # without its earlier wordings
    # The rest is the GM's.
    secret: list[str] = []
    gm_only: bool = False
    revealable: bool = False
    retargetable: bool = False
    step: str = ""


def may_read(audience: Audience, reader: Person) -> bool:
    return audience.everyone or (audience.gm and reader.gm) or reader.seat in audience.seats


def _tells_of_a_roll(entry: Entry) -> bool:
    """A secret save or a morale check is an event, and only its working shows that dice decided it."""
    working = entry.working or entry.secret[:1]
    return entry.kind == "roll" or (entry.kind == "event" and any(map(_THROWN.search, working)))


def line_for(entry: Entry, *, gm: bool, step: str = "", undone: bool = False, at: str = "") -> Line:
    line = Line(
        id=entry.id,
        kind=entry.kind,
        text=entry.text,
        speaker=entry.speaker,
        result=entry.result,
        rule=entry.rule,
        working=entry.working,
        aside=entry.aside,
        about=entry.about,
        hp_change=entry.hp_change,
        undone=undone,
        at=at,
        game_time=entry.game_time,
        post=entry.post and replace(entry.post, earlier=[]),
    )
    if gm:
        line.secret, line.gm_only = entry.secret, entry.audience.is_secret
        if not undone:
            line.step, line.retargetable = step, bool(entry.attacker)
            line.revealable = entry.audience.gm and _tells_of_a_roll(entry)
    return line
