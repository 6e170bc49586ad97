"""Log entries, as one reader may see them."""

from msgspec import Struct

from rules.log import Audience, Entry, Kind
from rules.table.table import Person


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
    undone: bool = False
    # The rest is the GM's.
    secret: list[str] = []
    gm_only: bool = False
    revealable: bool = False
    retargetable: bool = False
    step: str = ""


def may_read(audience: Audience, reader: Person) -> bool:
    return audience.everyone or (audience.gm and reader.gm) or reader.seat in audience.seats


def line_for(entry: Entry, *, gm: bool, step: str = "", undone: bool = False) -> Line:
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
        undone=undone,
    )
    if gm:
        line.secret, line.gm_only = entry.secret, entry.audience.is_secret
        if not undone:
            line.step, line.retargetable = step, bool(entry.attacker)
            line.revealable = entry.kind == "roll" and entry.audience.gm
    return line
