"""The server's side of tests/geometry.json. tests/browser/test_geometry_vectors.py holds the map's scripts to it."""

import json
from functools import partial
from pathlib import Path

import pytest

from rules.grid.areas import area_of
from rules.grid.cells import ROW, STEPS, border, centre, corners, distance, either_side, lies_between
from rules.grid.ground import Ground
from rules.grid.hexes import hex_centre, hex_number, neighbours
from rules.grid.outlines import Blast, Outline
from rules.grid.routes import length, route

VECTORS = json.loads((Path(__file__).parents[1] / "geometry.json").read_text("utf-8"))
every_map = pytest.mark.parametrize("case", VECTORS["maps"], ids=lambda case: case["name"])


def rounded(point):
    return [round(each, 4) for each in point]


def cells_around(cell):
    return [cell + row * ROW + column for row in range(-7, 8) for column in range(-7, 8)]


def test_cells():
    for case in VECTORS["cells"]:
        shape, cell, other = case["shape"], case["cell"], case["other"]
        beside = [cell + step for step in STEPS[shape]]
        assert rounded(centre(shape, cell)) == case["centre"]
        assert sorted(map(rounded, corners(shape, cell))) == case["corners"]
        assert [border(cell, each) for each in beside] == case["borders"]
        assert [list(either_side(each)) for each in case["borders"]] == [sorted([cell, each]) for each in beside]
        assert distance(shape, cell, other) == case["distance"]
        assert [each for each in cells_around(other) if lies_between(shape, each, cell, other)] == case["between"]


def test_wilderness_hexes():
    for case in VECTORS["hexes"]:
        layout, at = case["layout"], case["hex"]
        assert (hex_number(at), rounded(hex_centre(layout, at))) == (case["number"], case["centre"])
        assert neighbours(layout, at) == case["neighbours"]


def ground_of(case):
    walls = [area_of(each // 4 for each in case["walls"] if each % 4 == side) for side in range(3)]
    return Ground(case["shape"], area_of(case["floor"]), walls)


def blasts_on(case):
    return [each for each in VECTORS["blasts"] if each["map"] == case["name"]]


@every_map
def test_blasts(case):
    is_open = partial(ground_of(case).is_open, shut=case["shut"])
    for each in blasts_on(case):
        blast = Blast.aimed(Outline(**each["outline"]), case["shape"], 5, is_open, each["start"], each["aim"])
        assert (blast.origin, list(blast.cells())) == (each["origin"], each["cells"])


@every_map
def test_maps(case):
    ground, seen = ground_of(case), set(case["floor"]) - set(case["unseen"])
    known = area_of(seen)
    patches = {str(at): [f"{mask & floor:x}" for mask in (floor, *ground.blocked(at))] for at, floor in known.items()}
    assert patches == case["patches"]
    for cell, steps in case["steps"]:
        assert ground.steps(cell, case["shut"], seen) == dict(steps)
    for way in case["routes"]:
        path = route(ground, way["start"], way["goal"], known, case["shut"])
        assert (path, path and length(ground, path) // 2) == (way["path"], way["cells"])
