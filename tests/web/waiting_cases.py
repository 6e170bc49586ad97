"""Nudges and deadlines."""

from datetime import timedelta

from django.utils import timezone

from tests.web.cases import case, plain
from tests.web.world import World


def hours_on(hours):
    return (timezone.now() + timedelta(hours=hours)).isoformat()


case("nudge", plain("gm", World.fight), undoable=False)
case("repeat_deadline", plain("gm", World.fight, hours=24), undoable=False)


@case("nudge: another player", secret=True, undoable=False)
def _(w):
    w.fight()
    return "gm", {"seat": w.seats["bob"].id}


@case("set_deadline", undoable=False)
def _(w):
    w.fight()
    return "gm", {"at": hours_on(5)}
