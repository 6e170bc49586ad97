"""What a side's powers make of its surprise and initiative. A side has only what all of its members have."""

from collections.abc import Callable

from rules.effects.lasting import lasting
from rules.state.clock import TURN
from rules.state.crawl import Place
from rules.state.creature import PARTY, Creature
from rules.state.effects import Surprise
from rules.table.table import Table

SURPRISED_ON = 2
ON_GUARD = 6 * TURN
_WHOEVER = "*"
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


def warn(t: Table, place: Place | None, creatures: list[Creature]) -> None:
    """Where nobody has said what lies beyond a door, it is whoever is met within the next turn."""
    heard = {each.id: t.now + ON_GUARD for each in (place, *creatures) if each} or {_WHOEVER: t.now + TURN}
    t.game.watch.warned = {key: until for key, until in t.game.watch.warned.items() if until >= t.now} | heard


def warned_sides(t: Table) -> list[str]:
    keys = {key for key, until in t.game.watch.warned.items() if until >= t.now}
    roused = {each for key in keys if key in t.game.places for each in t.game.places[key].roused}
    is_anyone = _WHOEVER in keys or t.game.crawl.place in keys
    others = (each for each in t.game.active() if each.side != PARTY and not each.hidden)
    return sorted({each.side for each in others if is_anyone or each.id in keys or each.id in roused})


def initiative_rank(t: Table, side: str, faces: list[int]) -> tuple[int, ...]:
    """The higher acts first. Faces after the first are rerolls."""
    modifier = _shared(t, side, lambda effect: effect.initiative)
    return _shared(t, side, lambda effect: _RANKS[effect.acts]), *(face + modifier for face in faces)


def initiative_note(t: Table, side: str) -> str:
    place, modifier = initiative_rank(t, side, [0])
    return f"{side}: always {'first' if place > 0 else 'last'}" if place else f"{side}: {modifier:+}" * bool(modifier)
