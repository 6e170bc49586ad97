import json
import math
from random import Random

import msgspec
import pytest
from django.core.management import call_command

from rules.refusal import Refusal
from rules.state.plan import Plan
from tests.readers.files import donjon, read, universal, watabou
from vtt.readers.maps.reading import LARGEST_BYTES, read_map


def test_a_cropped_export_is_shifted_and_clipped_and_a_door_is_no_wall():
    doors = [[(12, 21), (12, 22)], [(50, 1), (50, 2)]]
    plan, picture, pixels, warnings = read(universal([[(12, 0), (12, 22)]], doors, origin=(10, 20)))
    assert (plan.name, len(plan.floor), picture, pixels) == ("old mill", 64, b"\x89PNG and so on", 64)
    assert warnings == [
        "Walls that reach outside the picture are cut at its edge: 1.",
        "Doors outside the picture, or on its edge, are left out: 1.",
    ]
    assert plan.walls == [((1, 0), (2, 0))]
    assert [(door.x, door.y, door.borders) for door in plan.doors] == [(2, 1.5, [((1, 1), (2, 1))])]


def test_a_narrow_door_still_opens_its_wall():
    plan = read(universal([[(2, 0), (2, 1.6)], [(2, 1.9), (2, 8)]], [[(2, 1.6), (2, 1.9)]])).plan
    assert plan.doors[0].borders == [((1, 1), (2, 1))]
    assert len(plan.walls) == 7


def test_a_path_is_not_a_picture():
    found = read({**universal(), "image": "maps/mill.png"})
    assert found.picture is None
    assert "no picture" in found.warnings[0]


def test_a_ring_leaves_no_gap_even_through_centres():
    random = Random(1)
    for _ in range(300):
        polar = [(turn * math.pi / 4, random.uniform(2, 4)) for turn in range(8)]
        ring = [(round(11 + 2 * r * math.cos(a)) / 2, round(11 + 2 * r * math.sin(a)) / 2) for a, r in polar]
        walls = set(read(universal([ring + ring[:1]], size=(11, 11))).plan.walls)
        reached = [(5, 5)]
        for x, y in reached:
            assert 0 < min(x, y) <= max(x, y) < 10, ring
            for to in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if to not in reached and tuple(sorted([(x, y), to])) not in walls:
                    reached.append(to)


def test_watabou_rooms_keep_their_notes_out_of_their_names():
    plan = read(watabou()).plan
    assert (plan.columns, plan.rows, plan.feet, plan.entrance, plan.notes) == (10, 5, 10, (9, 2), "Long shut.")
    assert [(room.name, len(room.squares), room.notes) for room in plan.rooms] == [
        ("A chamber", 12, "1. A key under a skull."),
        ("A round chamber", 21, "Room 2."),
    ]


@pytest.mark.parametrize(
    ("number", "expected"),
    [(2, []), (1, [("door", 0, 1)]), (4, [("portcullis", 0, 1)]), (5, [("door", 1, 1)]), (6, [("secret", 0, 2)])],
)
def test_watabou_doors(number, expected):
    assert [(door.kind, door.locked, len(door.borders)) for door in read(watabou(number)).plan.doors] == expected


def test_generators_stairs_are_read():
    assert [(each.square, each.up) for each in read(watabou(8)).plan.stairs] == [((9, 2), True), ((5, 2), False)]
    assert [(each.square, each.up) for each in read(donjon()).plan.stairs] == [((6, 1), True)]


def test_lights_are_shifted_and_those_that_are_out_or_off_the_map_are_dropped():
    def light(x, y, reach, **more):
        return {"position": {"x": x, "y": y}, "range": reach, "color": "ffeccd8b", **more}

    lights = [light(12.5, 21.5, 3.2), light(12.9, 21.1, 2), light(18, 28, 90), light(11, 21, 0.2)]
    lights += [light(3, 3, 5), light(14, 24, 5, intensity=0), light(15, 25, 0), {}]
    lamps = read({**universal(origin=(10, 20)), "lights": lights}).plan.lamps
    assert [(each.square, each.radius) for each in lamps] == [((7, 7), 12), ((2, 1), 3), ((1, 1), 1)]


def test_too_many_lights_are_told_of():
    lights = [{"position": {"x": x, "y": y}, "range": 2} for x in range(20) for y in range(16)]
    found = read({**universal(size=(20, 20)), "lights": lights})
    assert len(found.plan.lamps) == 300
    assert "left out: 20" in found.warnings[-1]


def test_donjon_doors_traps_and_entrance():
    plan = read(donjon()).plan
    (door,) = plan.doors
    assert (door.kind, door.locked, door.borders) == ("secret", True, [((2, 1), (3, 1)), ((3, 1), (4, 1))])
    traps = {trap.square: trap.text for trap in plan.traps}
    assert traps == {(3, 1): "A needle", (1, 2): "A net", (4, 1): "Darts: DC 10 to find"}
    assert (plan.name, plan.entrance, plan.rooms[0].name) == ("The Pit", (6, 1), "A chamber")
    assert plan.rooms[0].notes.startswith("Room 1.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert read_map(json.dumps(watabou(), ensure_ascii=False).encode(encoding), "").plan.name == "Café of Bones"


REFUSED = {
    "empty": b"",
    "not JSON": b"\x89PNG",
    "cut short": b'{"rects": [{"x',
    "Universal VTT.*Watabou.*donjon": b"[1]",
    "nested": b"[" * 100_000,
    "damaged.*rects": b'{"rects": 1}',
    "a side may have 300": json.dumps(universal(size=(301, 2))).encode(),
    "too many walls": json.dumps(universal([[(0, 0), (300, 300)] * 1000], size=(300, 300))).encode(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_map(REFUSED[cause], "map.json")


def test_a_file_may_be_too_large():
    with pytest.raises(Refusal, match="70 MB"):
        read_map(bytes(LARGEST_BYTES + 1), "map.json")


def mutated(value, random):
    if random.random() < 0.02:
        return random.choice([None, -1, 0, 3, 0.5, 1e300, 10**30, "nan", "inf", "", "\ud800", [], {}, [[]], True])
    if isinstance(value, dict):
        return {key: mutated(each, random) for key, each in value.items() if random.random() > 0.02}
    return [mutated(each, random) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("file", [universal([[(1, 1), (5, 4)]], [[(2, 1), (2, 2)]]), watabou(), donjon()])
def test_a_mutated_file_is_read_or_refused(file):
    random, plans = Random(2), 0
    for _ in range(2000):
        data = bytearray(json.dumps(mutated(file, random)).encode())
        if random.random() < 0.3:
            data[random.randrange(len(data))] = random.randrange(256)
        try:
            plan = read_map(bytes(data), "map.json").plan
        except Refusal:
            continue
        plans += 1
        assert msgspec.json.decode(msgspec.json.encode(plan), type=Plan) == plan
        assert {square for door in plan.doors for border in door.borders for square in border} <= set(plan.floor)
    assert plans > 100


def test_the_command_goes_on_after_a_refusal(tmp_path, capsys):
    (tmp_path / "pit.json").write_text(json.dumps(donjon()))
    with pytest.raises(SystemExit, match="1"):
        call_command("read", "--json", str(tmp_path / "missing.json"), str(tmp_path / "pit.json"))
    missing, pit = map(json.loads, capsys.readouterr().out.splitlines())
    assert "cannot be opened" in missing["error"]
    assert (pit["floor"], pit["doors"][0]["secret"]) == (8, True)


def test_dungeondrafts_own_file_is_told_how_to_export():
    with pytest.raises(Refusal, match="Export, then Universal VTT"):
        read({"header": {}, "world": {"levels": {}}})
