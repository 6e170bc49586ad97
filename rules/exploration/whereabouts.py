"""Where the party is, who is there, and what can be found there. Only `going` changes the answer.

The party is in one place, or between places. On the shown map, that is always where some of its tokens stand.
"""

from collections.abc import Iterable

from rules.grid.areas import Area, has, overlap
from rules.state.charts import Chart
from rules.state.crawl import Feature, Place
from rules.state.creature import Creature
from rules.state.game import Game

REACH_FEET = 10
TOGETHER_FEET = 30
_MOST_STEPS = 12  # so that a map with tiny cells stays quick


def here(game: Game) -> Place | None:
    return game.places.get(game.crawl.place)


def marching_order(game: Game) -> list[Creature]:
    rank = {key: place for place, key in enumerate(game.crawl.order)}
    return sorted(game.party(), key=lambda each: rank.get(each.id, len(rank)))


def party_on(game: Game, chart: Chart) -> dict[str, int]:
    tokens = ((each.id, game.tokens.get(each.id)) for each in game.party())
    return {key: token.cell for key, token in tokens if token and token.chart == chart.id}


def map_underfoot(game: Game) -> Chart | None:
    """The shown map, once the party stands on it."""
    chart = game.charts.get(game.atlas.shown)
    return chart if chart and party_on(game, chart) else None


def lead_cell(game: Game, chart: Chart) -> int:
    stood = party_on(game, chart)
    return stood.get(game.crawl.lead) or next(stood[each.id] for each in marching_order(game) if each.id in stood)


def room_at(game: Game, chart: Chart, cell: int) -> str:
    return next((key for key, area in chart.rooms.items() if has(area, cell) and key in game.places), "")


def map_with(game: Game, place_id: str) -> Chart | None:
    """The map that a place is drawn on: the shown one, if it is on several."""
    drawn = [each for each in game.charts.values() if place_id in each.rooms or place_id in each.pins]
    return min(drawn, key=lambda each: (each.id != game.atlas.shown, each.order), default=None)


def floor_of(game: Game, chart: Chart, place_id: str) -> Area:
    extent = game.crawl.extent
    taken = extent.area if extent and extent.chart == chart.id and place_id == game.crawl.place else {}
    return overlap(chart.rooms.get(place_id, {}), chart.floor) or taken


def standing_in(game: Game, chart: Chart, place_id: str) -> list[int]:
    area = floor_of(game, chart, place_id)
    return [cell for cell in party_on(game, chart).values() if has(area, cell)]


def closed_doors(game: Game, chart: Chart) -> set[int]:
    board = game.boards.get(chart.id)
    return chart.doors.keys() - (board.open if board else ())


def within(chart: Chart, cells: Iterable[int], feet: int, stopped_by: Iterable[int]) -> set[int]:
    steps = min(_MOST_STEPS, max(1, feet // chart.feet))
    return set(chart.ground.within(frozenset(cells), steps, frozenset(stopped_by)))


def in_reach(game: Game, chart: Chart, who: Iterable[Creature], *, through_doors: bool = False) -> set[int]:
    """The cells that they can search from where they stand. It stops at any door, unless told otherwise."""
    stood, stopped_by = party_on(game, chart), () if through_doors else chart.doors
    return within(chart, (stood[each.id] for each in who if each.id in stood), REACH_FEET, stopped_by)


def company(game: Game) -> list[Creature]:
    """Those in the party's place or just outside it. Between places, those near whoever leads."""
    if not (chart := map_underfoot(game)):
        return game.party()
    stood, inside = party_on(game, chart), standing_in(game, chart, game.crawl.place)
    if len(inside) == len(stood):
        return game.party()
    place = here(game)
    feet = REACH_FEET if inside and place and not place.is_spot else TOGETHER_FEET
    inside = inside or [lead_cell(game, chart)]
    near = within(chart, inside, feet, closed_doors(game, chart))

    def is_along(cell: int) -> bool:
        other = game.places.get(room_at(game, chart, cell))
        return cell in near and (not other or other.is_spot)

    return [each for each in game.party() if (cell := stood.get(each.id)) and (cell in inside or is_along(cell))]


def features_here(game: Game, searchers: Iterable[Creature] = ()) -> list[tuple[Place, Feature]]:
    """Each with the place that holds it. One that is marked on a map is where its mark is, whoever holds it."""
    place, shown = here(game), game.charts.get(game.atlas.shown)
    own = [(place, each) for each in place.features] if place else []
    if not shown:
        return own
    found = [pair for pair in own if not any(pair[1].id in chart.marks for chart in game.charts.values())]
    area, near = floor_of(game, shown, game.crawl.place), in_reach(game, shown, searchers)
    for key, mark in shown.marks.items() if area or near else ():
        if any(cell in near or has(area, cell) for cell in mark.cells) and (holder := game.places.get(mark.place)):
            found += [(holder, each) for each in holder.features if each.id == key]
    return found
