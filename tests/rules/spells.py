"""Casting any spell in a scene, and noting which spells have a test of what they change."""

import pytest

from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.visibility.rows import profile
from tests.rules.table import GM

TESTED = set()


def plays(keys):
    """Run a test for each of those spells, as `key`."""
    TESTED.update(keys.split())
    return pytest.mark.parametrize("key", keys.split())


def cases(names, rows):
    """A table whose first column is a spell's key."""
    TESTED.update(row[0] for row in rows)
    return pytest.mark.parametrize(names, rows)


def caster(key):
    return "cleric" if key.startswith("c_") else "mage"


def casting(s, key, targets="", level=0, **fields):
    s.prepare(caster(key), key)
    if level:
        s.set(caster(key), level=level)
    return Cast(caster(key), key, targets.split(), **fields)


def cast(s, key, targets="", dice=(), by=GM, **fields):
    return s.do(casting(s, key, targets, **fields), dice, by=by)


def wait(s, duration, dice=()):
    return s.do(PassTime(s.game.clock.token, duration), dice)


def names(s, key):
    return [each.name for each in s[key].conditions]


def summoned(s):
    return [each for each in s.game.roster() if each.summoned]


def speed(s, key):
    return profile(s.game.book, s[key]).speed
