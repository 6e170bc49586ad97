"""Spots on the shown map, given in words from where a creature stands: "30 ft north, 10 ft east"."""

import re
from math import atan2, hypot, pi

from rules.grid.cells import HEX_ROW_HEIGHT, ROW, Point, distance, offset, place
from rules.state.charts import Chart
from rules.state.game import Game

# Clockwise, as rows run south.
WAYS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
HOW_TO_WRITE = "Give a distance and a direction, such as “30 ft north, 10 ft east”."
_STEPS = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}
_WAY = r"(?:north|south)[- ]?(?:east|west)|north|south|east|west|[ns][ew]|[nsew]"
_LEG = re.compile(rf"(\d{{1,4}})\s*(?:ft\.?|feet|['’])?\s*({_WAY})\b")


def standing(game: Game, creature_id: str) -> tuple[Chart, int] | None:
    chart, token = game.charts.get(game.atlas.shown), game.tokens.get(creature_id)
    return (chart, token.cell) if chart and token and token.chart == chart.id else None


def heading(words: str) -> Point | None:
    """A direction, one unit long."""
    if not re.fullmatch(_WAY, words := words.strip().lower()):
        return None
    steps = [_STEPS[each[0]] for each in re.findall("north|south|east|west|[nsew]", words)]
    x, y = (sum(each) for each in zip(*steps, strict=True))
    return x / hypot(x, y), y / hypot(x, y)


def spot(chart: Chart, start: int, words: str) -> int | None:
    """None unless all the words are understood."""
    legs = _LEG.findall(words := words.lower())
    if not legs or _LEG.sub("", words).replace("and", "").strip(" ,."):
        return None
    ways = [(int(feet) / chart.feet, heading(way) or (0, 0)) for feet, way in legs]
    x, y = (sum(cells * way[axis] for cells, way in ways) for axis in (0, 1))
    rows = round(y / HEX_ROW_HEIGHT if chart.shape == "hex" else y)
    columns = round(x - rows / 2 if chart.shape == "hex" else x)
    return start + rows * ROW + columns if max(abs(rows), abs(columns)) < ROW // 8 else None


def feet_between(chart: Chart, one: int, other: int) -> int:
    return distance(chart.shape, one, other) * chart.feet


def way_to(shape: str, start: int, goal: int) -> str:
    x, y = place("hex" if shape == "hex" else "square", *offset(goal - start))
    return WAYS[round(atan2(y, x) / (pi / 4)) % len(WAYS)]


def along(chart: Chart, way: Point, step: int) -> float:
    """How far a step, or the difference between two cells, goes that way."""
    x, y = place(chart.shape, *offset(step))
    return x * way[0] + y * way[1]
