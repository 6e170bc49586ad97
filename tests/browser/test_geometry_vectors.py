"""The map's scripts repeat the server's geometry. Both must give the answers in tests/geometry.json."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.rules.test_geometry_vectors import VECTORS, blasts_on, cells_around, every_map, ground_of, rounded

SCRIPTS = Path(__file__).parents[2] / "static/js"

MEASURE = """async ([{ shape, cell, other, centre, borders }, around]) => {
  const { Grid, border, eitherSide } = await import("./grid.js");
  const grid = new Grid(shape);
  return {
    centre: grid.centre(cell),
    corners: grid.corners(cell),
    borders: grid.steps.map((step) => border(cell, cell + step)),
    rejoined: borders.map((each) => border(...eitherSide(each))),
    found: grid.cellAt(centre),
    distance: grid.distance(cell, other),
    between: around.filter((each) => grid.liesBetween(each, cell, other)),
  };
}"""
WANDER = """async ({ layout, hex, centre: point }) => {
  const { centre, hexNumber, hexUnder, neighbour } = await import("../hexmap/geometry.js");
  return {
    number: hexNumber(hex),
    centre: centre(layout, hex),
    found: hexUnder(layout, point),
    neighbours: [0, 1, 2, 3, 4, 5].map((side) => neighbour(layout, hex, side)),
  };
}"""
WALK = """async ([html, { steps, routes }]) => {
  document.body.innerHTML = html;
  const { readChart, route, stepsFrom } = await import("./chart.js");
  readChart();
  return {
    steps: steps.map(([cell]) => [cell, [...stepsFrom(cell)].sort(([one], [other]) => one - other)]),
    routes: routes.map(({ start, goal }) => ({ start, goal, path: null, cells: null, ...route(start, goal) })),
  };
}"""
AIM = """async ([html, blasts]) => {
  document.body.innerHTML = html;
  (await import("./chart.js")).readChart();
  const { blast } = await import("./outlines.js");
  return blasts.map(({ outline, start, aim }) => blast(outline, start, aim));
}"""


@pytest.fixture(scope="module")
def page(browser):
    """An empty page that can import the scripts. No request leaves the browser."""
    with browser.new_context() as context:
        context.route("**/*", lambda route: route.fulfill(content_type="text/html", body="<body>"))
        context.route("**/*.js", lambda route: route.fulfill(path=SCRIPTS / urlsplit(route.request.url).path[1:]))
        page = context.new_page()
        page.goto("http://localhost/map/")
        yield page


def test_cells(page):
    for case in VECTORS["cells"]:
        found = page.evaluate(MEASURE, [case, cells_around(case["other"])])
        assert rounded(found["centre"]) == case["centre"]
        assert sorted(map(rounded, found["corners"])) == case["corners"]
        assert found["borders"] == found["rejoined"] == case["borders"]
        assert found["found"] == case["cell"]
        assert (found["distance"], found["between"]) == (case["distance"], case["between"])


def test_wilderness_hexes(page):
    for case in VECTORS["hexes"]:
        found = page.evaluate(WANDER, case)
        assert (found["number"], rounded(found["centre"])) == (case["number"], case["centre"])
        assert (found["found"], found["neighbours"]) == (case["hex"], case["neighbours"])


def page_of(case, patches):
    pieces = [
        *(f'<i data-patch="{at} {floor} 0 0 {" ".join(walls)}"></i>' for at, (floor, *walls) in patches.items()),
        *(f'<i data-door="{each} door {state}"></i>' for state in ("open", "shut") for each in case[state]),
    ]
    sheet = json.dumps({"shape": case["shape"], "feet": 5})
    return f"<p id=map-tools data-sheet='{sheet}'></p><p id=map-pieces>{''.join(pieces)}</p>"


@every_map
def test_blasts(page, case):
    """On the whole map, as the GM has it."""
    ground, blasts = ground_of(case), blasts_on(case)
    patches = {at: [f"{mask:x}" for mask in (floor, *ground.blocked(at))] for at, floor in ground.floor.items()}
    found = page.evaluate(AIM, [page_of(case, patches), blasts])
    assert found == [{"origin": each["origin"], "cells": each["cells"]} for each in blasts]


@every_map
def test_maps(page, case):
    found = page.evaluate(WALK, [page_of(case, case["patches"]), case])
    assert found["steps"] == case["steps"]
    wrong = [(ours, theirs) for ours, theirs in zip(found["routes"], case["routes"], strict=True) if ours != theirs]
    assert wrong == []
