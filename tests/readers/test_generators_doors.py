import json

from vtt.readers.maps import donjon, watabou

CORRIDOR, DOOR = 4, 1 << 17


def test_donjons_words_say_that_a_door_is_stuck_and_trapped():
    door = {"col": 1, "row": 0, "desc": "Trapped and Stuck Iron Door", "trap": "Blade: 1d10 damage"}
    file = {"cells": [[CORRIDOR, DOOR, CORRIDOR]], "rooms": [{"id": 1, "doors": {"east": [door]}}]}
    plan = donjon.read(json.dumps(file).encode()).plan
    assert [(each.stuck, each.locked) for each in plan.doors] == [(True, False)]
    assert [each.on_door for each in plan.traps] == [True]


def test_watabous_barred_door_has_no_lock_and_its_portcullis_is_stuck():
    doors = [{"x": x, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind} for x, kind in ((1, 7), (3, 4))]
    plan = watabou.read(json.dumps({"rects": [{"x": 0, "y": 0, "w": 5, "h": 1}], "doors": doors}).encode()).plan
    assert [(each.barred, each.locked, each.stuck) for each in plan.doors] == [
        (True, False, False),
        (False, False, True),
    ]
