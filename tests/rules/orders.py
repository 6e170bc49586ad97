"""Giving orders and running rounds at the rule tests' table."""

import msgspec

from rules.orders.giving import GiveOrders, SetStandingOrders
from rules.orders.kinds import doers
from rules.orders.running import RunRound
from tests.rules.table import GM, PEOPLE, Scene

HIT, MISS = 15, 3


def pair(*foes, **options):
    """The fighter and the cleric, against an orc or the foes named."""
    s = Scene(**options)
    for key in ("mage", "thief"):
        del s.game.creatures[key], s.game.owners[key]
    for key in foes or ["orc"]:
        s.foe(key)
    return s


def order(*commands, **fields):
    return GiveOrders(doers(commands[0])[0], msgspec.to_builtins(commands), **fields)


def owner(s, key):
    return next((each for each in PEOPLE if each.seat == s.game.owners.get(key)), GM)


def give(s, *commands, **fields):
    given = order(*commands, **fields)
    return s.do(given, by=owner(s, given.creature))


def stand(s, key, action=None, **fields):
    return s.do(SetStandingOrders(key, action, **fields), by=owner(s, key))


def run(s, dice=(), **fields):
    return s.do(RunRound(s.game.fight.token, **fields), dice)


def told(s):
    return [entry.text for entry in s.entries]


def stops(s):
    return [stop.words for stop in s.view().stops]
