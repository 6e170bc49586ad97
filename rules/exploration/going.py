"""Every way in which the party's place changes. Each keeps the place, the tokens and the log in step."""

from msgspec.structs import replace

from rules.combat.ending import FLED
from rules.exploration.depths import DEEPEST, is_dungeon_room
from rules.exploration.places import amend, new_place
from rules.exploration.whereabouts import (
    closed_doors,
    company,
    floor_of,
    here,
    in_reach,
    lead_cell,
    map_underfoot,
    map_with,
    marching_order,
    party_on,
    room_at,
    standing_in,
    within,
)
from rules.grid.areas import area_of, cells_of, has, union, without
from rules.grid.cells import distance
from rules.grid.routes import around
from rules.log import GM_ONLY
from rules.state.charts import Atlas, Board, Chart, Token
from rules.state.crawl import SPOT, Extent, Place
from rules.state.creature import PARTY, Creature
from rules.state.game import Game
from rules.table.table import Table

UNDRAWN_FEET = 60
SPREAD = 8  # cells


def called(place: Place) -> str:
    """What players call it, in the middle of a sentence."""
    name = place.known_as or "this place"
    return name[0].lower() + name[1:] if name.startswith(("A ", "An ", SPOT)) else name


def call_off_search(t: Table) -> None:
    if search := t.game.search:
        t.game.search = None
        t.say("The search is called off.", rule=search.rule)


def _be_in(t: Table, place_id: str) -> None:
    t.game.crawl.place, t.game.crawl.extent = place_id, None


def _announce(t: Table, place: Place) -> None:
    amend(t, place, visited=True)
    name = called(place) if place.known_as else "a place that it knows" if place.visited else "a new place"
    t.say(f"The party comes to {name}.", story=True, working=[place.aloud] if place.aloud else [])


def leave(t: Table) -> None:
    if (place := here(t.game)) and not place.is_spot:
        t.say(f"The party leaves {called(place)}.")
    _be_in(t, "")


def _enter_room(t: Table, place_id: str, *, was_empty: bool) -> None:
    place = t.game.places[place_id]
    _be_in(t, place_id)
    if not place.visited:
        _announce(t, place)
    elif was_empty and not place.is_spot and not t.game.fight:
        t.say(f"The party is back in {called(place) if place.known_as else 'a place that it knows'}.")


def _take_ground(t: Table, chart: Chart) -> None:
    """A place that is not drawn covers the floor around the party, up to any door or other room."""
    cell = lead_cell(t.game, chart)
    others = (area for area in chart.rooms.values() if not has(area, cell))
    near = area_of(within(chart, [cell], UNDRAWN_FEET, chart.doors))
    t.game.crawl.extent = Extent(chart.id, without(near, union(*others)))


def _stand_in(t: Table, chart: Chart, place_id: str) -> None:
    """Bring in whoever is outside, at the end nearest to where the party was."""
    game, stood = t.game, party_on(t.game, chart)
    area, near = floor_of(game, chart, place_id), lead_cell(game, chart) if stood else chart.entrance
    start = min(cells_of(area), key=lambda cell: distance(chart.shape, near, cell), default=chart.pins.get(place_id))
    if start is None:
        return
    cells = around(chart.ground, start, closed_doors(game, chart), SPREAD)
    free = (cell for cell in cells if cell not in stood.values() and (has(area, cell) or not area))
    for each in marching_order(game):
        if not has(area, stood.get(each.id, 0)):
            game.tokens[each.id] = Token(chart.id, next(free, start))


def _lay_map(t: Table, chart_id: str) -> None:
    game = t.game
    if old := map_underfoot(game):
        game.boards[old.id] = replace(game.boards.get(old.id, Board()), left_at=lead_cell(game, old))
    game.atlas = Atlas(chart_id, "" if chart_id else game.atlas.prepared or game.atlas.shown)
    t.say("A map is laid on the table." if chart_id else "The map is put away.", kind="edit")


def _is_anothers(game: Game, chart: Chart, place: Place) -> bool:
    """Whether a map's rooms all belong to other adventures than this place's."""
    owners = {game.places[key].adventure for key in chart.rooms if key in game.places}
    return bool(place.adventure and owners) and owners.isdisjoint({"", place.adventure})


def show_map(t: Table, chart: Chart | None) -> None:
    """The party keeps its place if this map has it, or is a new one that may be a picture of it."""
    game, place, extent = t.game, t.game.crawl.place, t.game.crawl.extent
    _lay_map(t, chart.id if chart else "")
    if not chart or not place or standing_in(game, chart, place):
        return
    drawn_on, board = map_with(game, place), game.boards.get(chart.id)
    if drawn_on is chart:
        _stand_in(t, chart, place)
    elif drawn_on or extent or (board and board.left_at) or _is_anothers(game, chart, game.places[place]):
        leave(t)


def go_to(t: Table, place: Place) -> None:
    """While a map is shown, the tokens go too, and to another map if the place is drawn there."""
    game, chart = t.game, map_with(t.game, place.id) if t.game.atlas.shown else None
    if chart and chart.id != game.atlas.shown:
        _lay_map(t, chart.id)
    _be_in(t, place.id)
    if chart:
        _stand_in(t, chart, place.id)
    if (chart := map_underfoot(game)) and not floor_of(game, chart, place.id):
        _take_ground(t, chart)
    _announce(t, place)


def _change_depth(t: Table, old_id: str, new_id: str, *, up: bool) -> None:
    """Underground, a map keeps the level that it had. A new one is a level up or down."""
    game, was = t.game, t.game.crawl.depth
    if was:
        game.boards[old_id] = replace(game.boards[old_id], depth=was)
        game.crawl.depth = game.boards.get(new_id, Board()).depth or min(DEEPEST, max(1, was + (-1 if up else 1)))
    if game.crawl.depth != was:
        t.say(f"Wanderers now come from level {game.crawl.depth}.", kind="edit", rule="wandering", to=GM_ONLY)


def change_level(t: Table, chart: Chart, cell: int, *, up: bool) -> None:
    """The party comes out on another map, with its allies. They spread from `cell`, so the last stands on it."""
    game, old_id = t.game, t.game.atlas.shown
    along = {key for key, token in game.tokens.items() if token.chart == old_id}
    allies = [each for each in game.active() if each.side == PARTY and not each.is_character and each.id in along]
    call_off_search(t)
    _be_in(t, "")
    t.say(f"The party takes the stairs {'up' if up else 'down'}.", story=True)
    _lay_map(t, chart.id)
    _change_depth(t, old_id, chart.id, up=up)
    # Making room for a hidden creature would give it away.
    plain = (game.tokens.get(each.id) for each in game.active() if not each.hidden)
    taken = {token.cell for token in plain if token and token.chart == chart.id}
    free = (each for each in around(chart.ground, cell, closed_doors(game, chart), SPREAD) if each not in taken)
    for each in reversed([*marching_order(game), *allies]):
        game.tokens[each.id] = Token(chart.id, next(free, cell))


def _flee(t: Table) -> None:
    """On a map, the tokens say how far the party got."""
    if not map_underfoot(t.game):
        leave(t)


FLED.append(_flee)


def go_underground(t: Table) -> None:
    """From an inn or a hex it is a way down. A party in a room of the dungeon is there already."""
    if (place := here(t.game)) and is_dungeon_room(t.game, place):
        return
    call_off_search(t)
    if not map_underfoot(t.game):
        _be_in(t, "")


def go_to_camp(t: Table) -> None:
    """The party walks off the map, and will come back to it by its entrance if it has one."""
    game, chart = t.game, map_underfoot(t.game)
    call_off_search(t)
    _be_in(t, "")
    if chart:
        _lay_map(t, "")
        if chart.entrance:
            game.boards[chart.id] = replace(game.boards[chart.id], left_at=0)
        for key in party_on(game, chart):
            del game.tokens[key]
    elif game.atlas.shown and game.journey.region:
        _lay_map(t, "")


def make_a_spot(t: Table, searchers: list[Creature]) -> None:
    """Between places, a search makes one, so that its tries are kept for when the party comes back."""
    game, spot = t.game, amend(t, new_place(t, f"{SPOT}{t.game.clock.time}"), visited=True)
    if chart := map_underfoot(game):
        near = area_of({lead_cell(game, chart), *in_reach(game, chart, searchers)})
        named = union(*(area for key, area in chart.rooms.items() if key in game.places))
        game.charts[chart.id] = replace(chart, rooms={**chart.rooms, spot.id: without(near, named)})
    _be_in(t, spot.id)


def turn_to(t: Table, chart: Chart, character: Creature) -> None:
    """The party's place becomes wherever this character stands."""
    t.game.crawl.lead = character.id
    if room := room_at(t.game, chart, t.game.tokens[character.id].cell):
        _enter_room(t, room, was_empty=False)
    else:
        _be_in(t, "")


def follow(t: Table, chart: Chart, walker: Creature, stood_before: list[int]) -> None:
    """The party is in the room that one of them last walked into, until all have left it. Between rooms it follows."""
    game, place, cell = t.game, here(t.game), t.game.tokens[walker.id].cell
    if has(floor_of(game, chart, game.crawl.place), cell):
        return
    room = game.places.get(room_at(game, chart, cell))
    if room and not room.is_spot:
        _enter_room(t, room.id, was_empty=not any(has(chart.rooms[room.id], each) for each in stood_before))
    elif place and not place.is_spot:
        if not standing_in(game, chart, place.id):
            game.crawl.lead = walker.id
    elif place or room or walker not in company(game):
        turn_to(t, chart, walker)


def keep_in_step(t: Table) -> None:
    """After any command, since a death, a brush or a benching can also leave a place empty."""
    game, crawl = t.game, t.game.crawl
    chart = map_underfoot(game)
    if chart and crawl.place and not standing_in(game, chart, crawl.place):
        drawn_on = map_with(game, crawl.place)
        is_drawn = drawn_on and not (drawn_on is chart and crawl.place in chart.pins)
        # A fight may range widely without leaving the place where it began.
        if is_drawn or (crawl.extent and not game.fight) or room_at(game, chart, lead_cell(game, chart)):
            leave(t)
        else:
            _take_ground(t, chart)
    if chart and not crawl.place and (room := room_at(game, chart, lead_cell(game, chart))):
        _enter_room(t, room, was_empty=True)
    searched = game.search.place if game.search else ""
    if searched and searched != crawl.place and not (chart and standing_in(game, chart, searched)):
        call_off_search(t)
