"""Stairs as a reader sees them. Only the GM knows where they lead."""

from msgspec import Struct

from rules.grid.areas import Area, has
from rules.maps.stairs import landing, stairs_at_hand
from rules.state.charts import Chart
from rules.state.game import Game


class StairsView(Struct, tag="stairs", omit_defaults=True):
    cell: int
    way: str  # "up" or "down"
    heading: int
    leads_to: str = ""


class Flight(Struct):
    """Stairs that the party stands by, with the id and the name of each map that it could go to."""

    cell: int
    way: str
    maps: list[tuple[str, str]]


def stairs_pieces(game: Game, chart: Chart, known: Area, gm: bool) -> dict[str, StairsView]:
    pieces = {}
    for cell, stairs in sorted(chart.stairs.items()):
        if gm or has(known, cell):
            other = game.charts.get(stairs.to) if gm else None
            pieces[f"stairs-{cell}"] = StairsView(cell, stairs.way, stairs.heading, other.name if other else "")
    return pieces


def other_maps(game: Game, chart: Chart) -> list[tuple[str, str]]:
    charts = sorted(game.charts.values(), key=lambda each: each.order)
    return [(each.id, each.name) for each in charts if each.id != chart.id]


def flights(game: Game, chart: Chart) -> list[Flight]:
    found = []
    for cell in stairs_at_hand(game, chart) if not game.fight else ():
        stairs, others = chart.stairs[cell], other_maps(game, chart)
        maps = [(key, name) for key, name in others if key == stairs.to] or others
        if maps := [(key, name) for key, name in maps if landing(game, chart, cell, game.charts[key])]:
            found.append(Flight(cell, stairs.way, maps))
    return found
