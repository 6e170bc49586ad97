"""A deadline belongs to one round. Whatever ends that round, undo included, ends the deadline in the same write."""

from datetime import datetime, timedelta

from rules.state.game import Game
from rules.visibility.wanted import round_key
from vtt.storage.deadlines import Deadline


def _round(game: Game) -> str:
    return round_key(game.fight) if game.fight else ""


def after_a_step(deadline: Deadline, before: Game, after: Game, now: datetime, *, by_deadline: bool) -> Deadline:
    if deadline == Deadline() or _round(before) == _round(after):
        return deadline
    # Only what players can see counts as the GM's return, or the deadline would betray a secret roll.
    fresh = Deadline(None, deadline.every_hours, deadline.unattended if by_deadline else 0)
    return started(fresh, after, now)


def started(deadline: Deadline, game: Game, now: datetime) -> Deadline:
    """With a time for this round, if it repeats and has none."""
    if deadline.at or not deadline.every_hours or deadline.is_paused or not game.fight:
        return deadline
    at = now.replace(microsecond=0) + timedelta(hours=deadline.every_hours)
    return Deadline(at, deadline.every_hours, deadline.unattended)
