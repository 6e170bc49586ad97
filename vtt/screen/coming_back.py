"""What happened while a seat was away, from its own lines, and the way to what is wanted of it."""

from collections import Counter
from typing import NamedTuple

from rules.combat import rounds
from rules.log import Kind
from rules.orders import kinds
from rules.table.wording import counted, figure, listed
from rules.visibility import View
from rules.visibility.lines import Line
from rules.visibility.rows import Row

_TALK: dict[Kind, str] = {"post": "post", "whisper": "whisper", "chat": "message", "nudge": "nudge"}
_RECOVERIES = ("rescue", "bleeding-out", "dying")
_MOST_ORDERS = 2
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
    rest = [_wounds(lines, own), *_own_orders(lines, view), _foes_down(lines, view), _rounds(lines), _talk(lines)]
    return [*falls.values(), *filter(None, rest)]


def _falls(lines: list[Line], party: dict[str, Row]) -> dict[str, str]:
    """For each character, how it began, the rescue if that came last, and how things stand."""
    by_character: dict[str, list[Line]] = {}
    for line in lines:
        if line.kind == "fall" or (line.kind == "heal" and line.rule in _RECOVERIES):
            by_character.setdefault(line.about, []).append(line)
    found = {}
    for key, (first, *later) in by_character.items():
        last = later[-1] if later else first
        if row := party.get(key):
            is_up_to_date = last.kind == "heal" and row.hp == 1
            said = [first.text, last.text if later and last.kind == "heal" else ""]
            found[key] = " ".join(filter(None, [*said, "" if is_up_to_date else _now(row, first.text)]))
        elif last.rule == "falling":  # and buried since
            found[key] = last.text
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


def _own_orders(lines: list[Line], view: View) -> list[str]:
    """A player has read those that they gave. The rest came to nothing, or were the GM's doing."""
    own = (each for each in lines if each.rule == kinds.RULE and each.about in view.mine and not view.gm)
    return [each.text for each in own][-_MOST_ORDERS:]


def _foes_down(lines: list[Line], view: View) -> str:
    fell = {each.about for each in lines if each.kind == "fall"}
    names = [row.name for side in view.sides[1:] for row in side.rows if row.id in fell and (row.out or row.down)]
    return f"{_few(names)} fell." if names else ""


def _few(names: list[str]) -> str:
    return listed(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} others"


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
            said.append(counted(len(speakers), noun) + f" from {_few(names)}" * bool(names) + ".")
    return " ".join(said)


def way_there(view: View) -> WayThere | None:
    if not view.wanted:
        return None
    first = view.wanted[0]
    if first.kind == "turn" and view.fight and view.fight.stage:
        # Acting at once would take a visit for each of the base game's phases.
        return WayThere(_BUTTONS["orders"], f"order/{first.creature}", first.creature)
    screen = f"act/{first.creature}" if first.kind in ("turn", "orders") else "table"
    return WayThere(_BUTTONS.get(first.kind, "To the table"), screen, first.creature)
