"""What a side's powers make of its surprise and initiative. A side has only what all of its members have."""

from collections.abc import Callable

from rules.effects.lasting import lasting
from rules.state.effects import Surprise
from rules.table.table import Table

SURPRISED_ON = 2
_RANKS = {"first": 1, "": 0, "last": -1}


def _shared(t: Table, side: str, figure: Callable[[Surprise], int]) -> int:
    members = [each for each in t.game.active() if each.side == side and not each.hidden]
    if any(each.is_plain for each in members):
        return 0
    found = (
        max((figure(effect) for effect, _ in lasting(t.book, each, Surprise)), key=abs, default=0) for each in members
    )
    return min(found, key=abs, default=0)


def surprised_on(t: Table, side: str, sides: list[str]) -> int:
    """Stealth and wariness each move the usual chance."""
    stealth = max(_shared(t, other, lambda effect: effect.surprises) for other in sides if other != side)
    wariness = _shared(t, side, lambda effect: effect.surprised_on)
    return (stealth or SURPRISED_ON) + (wariness or SURPRISED_ON) - SURPRISED_ON


def initiative_rank(t: Table, side: str, faces: list[int]) -> tuple[int, ...]:
    """The higher acts first. Faces after the first are rerolls."""
    modifier = _shared(t, side, lambda effect: effect.initiative)
    return _shared(t, side, lambda effect: _RANKS[effect.acts]), *(face + modifier for face in faces)


def initiative_note(t: Table, side: str) -> str:
    place, modifier = initiative_rank(t, side, [0])
    return f"{side}: always {'first' if place > 0 else 'last'}" if place else f"{side}: {modifier:+}" * bool(modifier)
