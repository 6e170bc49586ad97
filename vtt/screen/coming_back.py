"""What happened while a seat was away, from its own lines, and the way to what is wanted of it."""

from collections import Counter
from typing import NamedTuple

from rules.combat import rounds
from rules.log import Kind
from rules.table.wording import counted, figure, listed
from rules.visibility import View
from rules.visibility.lines import Line
from rules.visibility.rows import Row
from rules.visibility.wanted import Wanted

_TALK: dict[Kind, str] = {"post": "post", "whisper": "whisper", "chat": "message", "nudge": "nudge"}
_BUTTONS = {"turn": "Take your turn", "orders": "Give orders", "save": "Roll the save", "choice": "Choose"}


class WayThere(NamedTuple):
    label: str
    screen: str
    creature: str


def what_happened(lines: list[Line], view: View) -> list[str]:
    """The gravest first."""
    lines = [each for each in lines if not each.undone]
    party = {row.id: row for row in view.sides[0].rows if row.is_character}
    falls = _falls(lines, party)
    own = [row for key, row in party.items() if (view.gm or key in view.mine) and key not in falls]
    return [*falls.values(), *filter(None, [_wounds(lines, own), _rounds(lines), _talk(lines)])]


def _falls(lines: list[Line], party: dict[str, Row]) -> dict[str, str]:
    found: dict[str, str] = {}
    for line in (each for each in lines if each.kind == "fall"):
        if row := party.get(line.about):
            found.setdefault(row.id, f"{line.text} {_now(row, line.text)}".strip())
        elif line.rule == "falling":  # and buried since
            found[line.about] = line.text
    return found


def _now(row: Row, said: str) -> str:
    state = "" if row.state in said else row.state
    words = ", ".join(filter(None, [state, "" if row.out else f"at {figure(row.hp or 0)} HP"]))
    return f"Now {words}." if words else ""


def _wounds(lines: list[Line], rows: list[Row]) -> str:
    lost: Counter[str] = Counter()
    for line in lines:
        lost[line.about] -= min(line.hp_change or 0, 0)
    hurt = (row for row in rows if lost[row.id])
    return " ".join(f"{row.name} lost {lost[row.id]} HP, and has {row.hp} of {row.max_hp}." for row in hurt)


def _rounds(lines: list[Line]) -> str:
    begun = [each.text for each in lines if each.kind == "round" and each.rule == rounds.RULE]
    if len(begun) > 1:
        return f"{len(begun)} rounds began, the last being {begun[-1].lower()}."
    return f"{begun[0]} began." if begun else ""


def _talk(lines: list[Line]) -> str:
    said = []
    for kind, noun in _TALK.items():
        if speakers := [each.speaker for each in lines if each.kind == kind]:
            names = list(dict.fromkeys(filter(None, speakers)))
            who = listed(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} others"
            said.append(counted(len(speakers), noun) + f" from {who}" * bool(names) + ".")
    return " ".join(said)


def way_there(wanted: list[Wanted]) -> WayThere | None:
    if not wanted:
        return None
    first = wanted[0]
    screen = f"act/{first.creature}" if first.kind in ("turn", "orders") else "table"
    return WayThere(_BUTTONS.get(first.kind, "To the table"), screen, first.creature)
