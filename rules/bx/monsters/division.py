"""Puddings and jellies, which split when they are struck."""

from msgspec.structs import replace

from rules.bx.monsters import hit_dice
from rules.combat.foes import bring_on, room_for_monsters
from rules.effects.registry import Landing, effect_rule
from rules.state.book import Book
from rules.state.bx import StatBlock
from rules.state.effects import Damage, Divide, Power
from rules.table.table import Table


def _words(book: Book, effect: Divide) -> str:
    number = f"into {effect.count}+1" if effect.shrinks else f"off {effect.count}"
    return f"splits {number} of {effect.hit_dice} HD, doing {effect.damage}"


def _weaker(power: Power, dice: str) -> Power:
    return replace(power, effects=tuple(replace(e, dice=dice) if isinstance(e, Damage) else e for e in power.effects))


def _piece_of(whole: StatBlock, effect: Divide) -> StatBlock:
    """It is too small to split again."""
    hd = str(effect.hit_dice)
    kept = (power for power in whole.powers if not any(isinstance(each, Divide) for each in power.effects))
    return replace(
        whole,
        hd=hd,
        hp=hit_dice.hit_points(hd),
        thac0=hit_dice.thac0(hd),
        saves=hit_dice.saves(hd),
        xp=hit_dice.xp(hd, whole.stars),
        routines=tuple(tuple(replace(each, damage=effect.damage) for each in routine) for routine in whole.routines),
        powers=tuple(_weaker(power, effect.damage) for power in kept),
    )


@effect_rule(Divide, _words)
def divide(t: Table, landing: Landing, effect: Divide) -> None:
    whole = landing.target
    if not isinstance(whole.sheet, StatBlock):
        return
    room = room_for_monsters(t)
    if (count := min(room, t.roll(effect.count or "1", secret=True).total)) < 1:
        return
    piece = _piece_of(whole.sheet, effect)
    t.say(f"{whole.title} splits.", rule=landing.hazard.rule, about=whole)
    if effect.shrinks:
        whole.sheet = piece
        whole.hp = whole.max_hp = t.roll(piece.hp, secret=True).total
    bring_on(t, piece, whole.name, piece.hp, str(count), whole.side, whole.hidden)
