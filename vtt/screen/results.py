"""What a log line shows beyond its words: its dice, and what lands on its target.

All of it comes from the reader's own `Line`, so it can tell no more than the line does.
"""

from typing import NamedTuple

from rules.dice.faces import Face, faces_in
from rules.table.wording import signed
from rules.travel.marching import ARRIVES
from rules.visibility.lines import Line

MOST_FACES = 6
_SHAPES = (4, 6, 8, 10, 12, 20)
# An ability check or first aid is rolled under, so a 20 there is nothing to cheer. A free roll has no rule.
_HIGH_IS_GOOD = ("attack", "bonus-hit", "saves", "bleeding-out", "dying", "mortal-wound", "")
_BOOKKEEPING = ("round", "ammunition", "combat-movement", "move-and-act")


class Die(NamedTuple):
    number: int
    classes: str


class Result(NamedTuple):
    classes: str  # of the whole line
    dice: list[Die]
    has_more_dice: bool
    verdict: str  # such as "−5" or "Miss"
    is_shown: bool  # on the stage, as well as in the log


def _die(face: Face, *, behind_screen: bool, is_twenty: bool) -> Die:
    shape = f"d{face.sides}" if face.sides in _SHAPES else ""
    marks = ["thrown", shape, "dropped" * face.dropped, "unseen" * behind_screen, "twenty" * is_twenty]
    return Die(face.number, " ".join(filter(None, marks)))


def dice_in(working: str) -> list[Die]:
    """For one of a post's rolls."""
    return [_die(face, behind_screen=False, is_twenty=False) for face in faces_in(working)[:MOST_FACES]]


def _is_natural_twenty(line: Line, faces: list[Face]) -> bool:
    kept = [each for each in faces if not each.dropped]
    is_alone = bool(line.rule) or (line.kind == "roll" and len(kept) == 1)
    return kept[:1] == [Face(20, 20)] and line.rule in _HIGH_IS_GOOD and is_alone


def _verdict(line: Line) -> str:
    if line.hp_change:
        return signed(line.hp_change)
    if line.hp_change == 0 and line.kind in ("hit", "miss"):
        return "No harm"
    if line.kind == "miss":
        return "Fails" if line.rule == "rescue" else "Miss"
    return "Hit" if line.kind == "hit" else line.result


def _is_bookkeeping(line: Line) -> bool:
    """It is folded away once its round is over."""
    is_routine = line.kind in ("edit", "undo", "miss") or (line.kind == "event" and line.rule in _BOOKKEEPING)
    return line.kind != "round" and (is_routine or line.undone)


def result_of(line: Line) -> Result:
    in_the_open = faces_in(" ".join(line.working))
    faces = in_the_open + faces_in(" ".join(line.secret))
    is_twenty = _is_natural_twenty(line, faces)
    dice = [
        _die(face, behind_screen=line.gm_only or place >= len(in_the_open), is_twenty=is_twenty and not place)
        for place, face in enumerate(faces[:MOST_FACES])
    ]
    marks = {
        "secret": line.gm_only,
        "private": bool(line.aside) and not line.gm_only,
        "undone": line.undone,
        "gain": (line.hp_change or 0) > 0,
        "bookkeeping": _is_bookkeeping(line),
        "arrival": line.kind == "event" and line.text.startswith(ARRIVES),
    }
    verdict = _verdict(line)
    is_thrown = line.kind == "event" and bool(faces) and line.rule != "creation"
    is_news = marks["arrival"] or line.kind in ("roll", "fall", "heal")
    return Result(
        classes=" ".join(["line", line.kind, *(name for name, applies in marks.items() if applies)]),
        dice=dice,
        has_more_dice=len(faces) > len(dice),
        verdict=verdict,
        is_shown=not line.undone and (bool(verdict) or is_thrown or is_news),
    )
