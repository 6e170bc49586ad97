"""After any command: the party is on the shown map, and remembers what it sees there."""

from itertools import chain

from rules.exploration.going import SPREAD, keep_in_step
from rules.exploration.whereabouts import marching_order, party_on
from rules.grid.areas import Area, has, overlap, union, without
from rules.grid.cells import either_side
from rules.grid.footprints import footprint
from rules.grid.routes import around
from rules.looks.appearance import size_of
from rules.maps.bodies import body
from rules.maps.charts import board_of, note
from rules.maps.sight import Sight, shut_doors
from rules.state.charts import Chart, Token
from rules.table.table import Table


def gather(t: Table, chart: Chart, creatures: list[str], cell: int, taken: set[int]) -> None:
    """Stand them on the free cells nearest to `cell`, and on it when there are no more. The big go where they fit."""
    game = t.game
    free = [each for each in around(chart.ground, cell, shut_doors(game, chart), SPREAD) if each not in taken]
    for key in creatures:
        creature, room = game.creatures[key], set(free)
        whole = len(footprint(chart.shape, size_of(game.looks, creature)))
        fitting = (each for each in free if len(room.intersection(body(game, chart, creature, each))) == whole)
        game.tokens[key] = Token(chart.id, next(chain(fitting, free), cell))
        filled = body(game, chart, creature)
        free = [each for each in free if each not in filled]


def remember(t: Table, chart: Chart, glimpsed: Area) -> None:
    board = board_of(t.game, chart)
    glimpsed = overlap(without(glimpsed, board.veiled), chart.floor)
    was, is_now = set(board.seen_open), set(board.open)
    noticed = {door for door in was ^ is_now if any(has(glimpsed, cell) for cell in either_side(door))}
    if noticed or without(glimpsed, board.seen):
        note(t, chart, seen=union(board.seen, glimpsed), seen_open=tuple(sorted(was ^ noticed)))


def _bring_the_party(t: Table, chart: Chart) -> None:
    stood = party_on(t.game, chart)
    missing = [each.id for each in marching_order(t.game) if each.id not in stood]
    cell = next(iter(stood.values()), 0) or board_of(t.game, chart).left_at or chart.entrance
    if missing and cell:
        # From an entrance they spread inwards, so the last in the order stands on it.
        coming_in = not stood and cell == chart.entrance
        gather(t, chart, missing[::-1] if coming_in else missing, cell, set(stood.values()))


def look(t: Table) -> None:
    game = t.game
    for key in [key for key in game.tokens if key not in game.creatures or game.creatures[key].buried]:
        del game.tokens[key]
    if chart := game.charts.get(game.atlas.shown):
        _bring_the_party(t, chart)
    keep_in_step(t)
    if not chart:
        return
    in_sight = Sight(game, chart, t.system).of_the_party()
    if (board := board_of(game, chart)).veiled:
        note(t, chart, veiled=overlap(board.veiled, in_sight))
    remember(t, chart, union(in_sight, board.revealed))
