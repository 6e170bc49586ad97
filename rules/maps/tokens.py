"""Putting creatures on a map and moving them."""

from itertools import pairwise

from rules.exploration.going import follow
from rules.exploration.places import STANDING
from rules.exploration.tripping import RULE as TRAPS
from rules.exploration.tripping import stop_waiting, waiting
from rules.exploration.whereabouts import floor_of, marching_order, party_on
from rules.gear.loads import check_not_stuck
from rules.grid.areas import cells_of, has, overlap
from rules.grid.cells import distance
from rules.grid.routes import length, route
from rules.health.conditions import end_on
from rules.log import GM_ONLY
from rules.maps.bodies import cells_filled
from rules.maps.charts import Cell, board_of, chart_named, check_near
from rules.maps.looking import gather, remember
from rules.maps.pitfalls import walk_among_traps
from rules.maps.sight import Sight, shut_doors
from rules.maps.strides import RULE, check_free_to_move, spend_move
from rules.refusal import Refusal
from rules.state.charts import Chart, Token
from rules.state.crawl import Place
from rules.state.creature import Creature
from rules.table.command import Command, Id, Ids
from rules.table.table import STALE, Table

MET_AT_FEET = 20  # inside a torch's light, and out of reach


def _way(t: Table, chart: Chart, start: int, goal: int) -> list[int] | None:
    """The route is chosen by what the party knows, and ends at any door that has been shut behind its back."""
    board = board_of(t.game, chart)
    believed, shut = shut_doors(t.game, chart, board.seen_open), shut_doors(t.game, chart)
    path = route(chart.ground, start, goal, overlap(board.seen, chart.floor), believed)
    for place, (cell, onto) in enumerate(pairwise(path or ()) if shut != believed else ()):
        if path and onto - cell not in chart.ground.steps(cell, shut):
            return path[: place + 1]
    return path


def _walk(t: Table, chart: Chart, walkers: list[Creature], path: list[int]) -> int:
    """Gives the cell where it ends. If a trap stops it, whoever set that off comes first among the `walkers`."""
    path = walk_among_traps(t, chart, walkers, path)
    remember(t, chart, Sight(t.game, chart, t.system).along(walkers[0], path[1:-1]))
    return path[-1]


def _measured_walk(t: Table, chart: Chart, mover: Creature, path: list[int]) -> int:
    """The whole of it is paid for. Only what was walked is told, or the others would know that it was cut short."""
    line = t.say("", rule=RULE, about=mover)
    spend_move(t, mover, length(chart.ground, path) // 2 * chart.feet)
    end = _walk(t, chart, [mover], path)
    feet = length(chart.ground, path[: path.index(end) + 1]) // 2 * chart.feet
    line.text = f"{mover.title} moves {t.system.distance(feet)}."
    return end


def _check_spot(t: Table, chart: Chart, creatures: list[Creature], cell: int) -> None:
    check_near(chart, [cell])
    if any(each.is_character for each in creatures):
        if chart.id != t.game.atlas.shown:
            raise Refusal("The party stays on the map that is shown. Mark this one's entrance instead.")
        if not has(chart.floor, cell):
            raise Refusal("There is no floor there.")


def _token_of(t: Table, mover: Creature) -> Token:
    if not (token := t.game.tokens.get(mover.id)) or not (t.actor.gm or token.chart == t.game.atlas.shown):
        raise Refusal(f"{mover.title} is not on the map.")
    return token


def check_known_way(t: Table, mover: Creature, to: int) -> None:
    """For a walk that is yet to come."""
    token = _token_of(t, mover)
    chart = chart_named(t, token.chart)
    if t.actor.gm:
        _check_spot(t, chart, [mover], to)
    elif not _way(t, chart, token.cell, to):
        raise Refusal(f"{mover.title} knows no open way there.")


class MoveToken(Command):
    """Walk a creature `to` a cell. The GM's hand is stopped by nothing but a trap that goes off."""

    for_players = True
    creature: Id
    to: Cell

    def run(self, t: Table) -> None:
        mover = t.controlled(self.creature)
        token = _token_of(t, mover)
        chart = chart_named(t, token.chart)
        if t.actor.gm:
            _check_spot(t, chart, [mover], self.to)
        else:
            check_free_to_move(t, mover)
            check_not_stuck(t)
        path = _way(t, chart, token.cell, self.to) if mover.is_character else None
        if not path and not t.actor.gm:
            raise Refusal(f"{mover.title} knows no open way there.")
        to = path[-1] if path and not t.actor.gm else self.to
        if path and len(path) > 1 and path[-1] == to:
            is_measured = t.game.fight and not t.actor.gm
            to = _measured_walk(t, chart, mover, path) if is_measured else _walk(t, chart, [mover], path)
        if to != token.cell:
            end_on(t, mover, "move")
        stood = list(party_on(t.game, chart).values())
        t.game.tokens[mover.id] = Token(chart.id, to)
        if mover in t.game.party():
            follow(t, chart, mover, stood)


def _stand_together(t: Table, chart: Chart, group: list[Creature], at: int) -> None:
    leader, keys = group[0], [each.id for each in group]
    # Making room for a hidden creature would give it away.
    others = [each for each in t.game.active() if each.id not in keys and (leader.hidden or not each.hidden)]
    others = [each for each in others if each.is_character or not leader.is_character]
    gather(t, chart, keys, at, cells_filled(t.game, chart, others))


def _stand_in_their_room(t: Table, place: Place, foes: list[Creature]) -> None:
    chart = t.game.charts.get(t.game.atlas.shown)
    if not chart or not (cells := sorted(cells_of(floor_of(t.game, chart, place.id)))):
        return
    stood = party_on(t.game, chart).values()
    t.effort.spend(len(cells) * len(stood) // 20)

    def amiss(cell: int) -> int:
        return abs(min((distance(chart.shape, cell, each) for each in stood), default=0) * chart.feet - MET_AT_FEET)

    _stand_together(t, chart, foes, min(cells, key=amiss))


STANDING.append(_stand_in_their_room)


class PlaceTokens(Command, kw_only=True):
    """Stand creatures together `at` a cell. With none named it is the party, in marching order."""

    map: Id = ""
    creatures: Ids = []
    at: Cell

    def run(self, t: Table) -> None:
        chart, tokens = chart_named(t, self.map), t.game.tokens
        group = t.creatures(self.creatures) or marching_order(t.game)
        if not group:
            raise Refusal("There is nobody to place.")
        _check_spot(t, chart, group, self.at)
        leader, at = group[0], self.at
        if leader.is_character and (token := tokens.get(leader.id)) and token.chart == chart.id:
            path = _way(t, chart, token.cell, self.at)
            if path and path[-1] == self.at:
                at = _walk(t, chart, group, path)
        stood = list(party_on(t.game, chart).values())
        _stand_together(t, chart, group, at)
        if leader in t.game.party():
            follow(t, chart, leader, stood)


class LetTrapPass(Command):
    """Rule that a trap which was set off does not spring after all. A walk that it stopped goes on."""

    feature: Id

    def run(self, t: Table) -> None:
        if not (tripped := waiting(t.game, self.feature)):
            raise Refusal(STALE)
        stop_waiting(t, self.feature)
        t.say("The trap does not spring.", rule=TRAPS, to=GM_ONLY)
        victim, chart = tripped.victims[0], t.game.charts.get(t.game.atlas.shown)
        if chart and t.game.tokens.get(victim) == Token(chart.id, tripped.cell) and tripped.cell != tripped.goal:
            others = [key for key in tripped.walkers if key != victim and key in t.game.creatures]
            if others:
                PlaceTokens(map=chart.id, creatures=[victim, *others], at=tripped.goal).run(t)
            else:
                MoveToken(victim, tripped.goal).run(t)


class LiftToken(Command):
    """Take a monster off the map. It stays at the table."""

    creature: Id

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if creature.is_character:
            raise Refusal("The party stays on the map. Bench a character who is elsewhere.")
        if not t.game.tokens.pop(creature.id, None):
            raise Refusal(f"{creature.title} is not on the map.")
