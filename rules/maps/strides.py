"""How far a creature may still go this round, and what going further costs."""

from typing import NamedTuple

from rules.combat.movement import Gait, gaits
from rules.combat.turns import check_able, check_turn, spend_action
from rules.state.book import Book
from rules.state.creature import Creature
from rules.table.table import Table

RULE = "move-and-act"


class Stride(NamedTuple):
    feet: int  # in all, this round
    gait: Gait
    takes_action: bool = False


def strides(book: Book, creature: Creature, speed: int) -> list[Stride]:
    """Shortest first. Staggering takes a save, so it counts only once its button has been pressed."""
    turn, ways = creature.turn, gaits(book, creature, speed)
    if "again" in ways:
        ways["again"] += ways["move"]
    first = next((gait for gait in ways if gait == turn.gait), next(iter(ways)))
    longer = [gait for gait in ways if gait in ("again", "run") and not turn.action and ways[gait] > ways[first]]
    return [Stride(ways[first] + turn.further, first), *(Stride(ways[gait], gait, True) for gait in longer)]


def reach_in_a_fight(book: Book, creature: Creature, speed: int) -> list[tuple[int, str]]:
    """The feet that are left to it, and the words for going that far."""
    words, ways = {"again": "with the action", "run": "at a run"}, strides(book, creature, speed)
    return [(max(0, each.feet - creature.turn.feet), words[each.gait] if each.takes_action else "") for each in ways]


def check_free_to_move(t: Table, mover: Creature) -> None:
    check_able(t, mover, even_if_down=True)
    if t.game.fight:
        turn = mover.turn
        check_turn(t, mover, "move")
        t.require(turn.action != "cast", RULE, "There is no moving after casting a spell.")
        unbroken = not turn.feet or turn.action in (turn.moved_after, "move", "run")
        t.require(unbroken, RULE, "A move cannot be split around an action.")


def spend_move(t: Table, mover: Creature, feet: int) -> None:
    turn, ways = mover.turn, strides(t.book, mover, t.profile(mover).speed)
    total = turn.feet + feet
    if not turn.feet:
        turn.moved_after = turn.action
    if total > ways[0].feet and t.system.push_cost and not mover.fall:
        t.system.push_on(t, mover, total - ways[0].feet)
    elif stride := next((each for each in ways if total <= each.feet), None):
        turn.gait = stride.gait
        if stride.takes_action:
            spend_action(t, mover, "run" if stride.gait == "run" else "move")
    else:
        left, far = t.system.distance(max(0, ways[-1].feet - turn.feet)), t.system.distance(feet)
        t.require(False, RULE, f"That is {far}, and {mover.title} has {left} left this round.")
    turn.moved, turn.feet = True, total
