"""Joining an adventure's key to a map: by number where its rooms have numbers, or else by clicking them in order."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.exploration.adventures import adventure_named, places_of
from rules.exploration.places import amend, place_named
from rules.exploration.whereabouts import room_at
from rules.grid.areas import Area, area_of, cells_of, has, overlap, without
from rules.grid.cells import distance
from rules.log import GM_ONLY
from rules.maps.charts import Cell, OpenMap, chart_named, check_near, redraw
from rules.maps.twin_features import merge_twins
from rules.refusal import Refusal
from rules.search_words import folded
from rules.state.adventures import Adventure
from rules.state.charts import Chart, Mark
from rules.state.crawl import Place
from rules.state.game import Game
from rules.table.command import Command, Id, Words
from rules.table.table import Table
from rules.table.wording import counted, listed

# Where no walls bound a clicked room, it reaches this far from the click.
OPEN_FEET = 15
_WIDEST_ROOM = 12  # cells from the click


def _plain(number: str) -> str:
    return number.casefold().lstrip("0")


def _unique(places: list[Place]) -> dict[str, Place]:
    """Of places with one number, the first."""
    return {_plain(each.number): each for each in reversed(places) if each.number}


def matches(game: Game, chart: Chart, adventure_id: str, level: str) -> list[tuple[Place, Place]]:
    """The map's own rooms, each with the key's place of the same number."""
    drawn = {key for each in game.charts.values() for key in (*each.rooms, *each.pins)}
    key = _unique([each for each in places_of(game, adventure_id, level) if each.id not in drawn])
    rooms = [game.places[each] for each in (*chart.rooms, *chart.pins) if each in game.places]
    own = _unique([each for each in rooms if each.adventure != adventure_id])
    return [(own[number], place) for number, place in reversed(key.items()) if number in own]


def _both(kept: str, other: str) -> str:
    return kept if folded(other) in folded(kept) else f"{kept}\n\n{other}".strip()


def _absorb(t: Table, room: Place, place: Place) -> None:
    """The key's place takes over a map's room, with all that was written of it and all that happened there."""
    game = t.game
    amend(
        t,
        place,
        public_name=place.public_name or room.known_as,
        aloud=place.aloud or room.aloud,
        notes=_both(_both(place.notes, room.notes), room.aloud if place.aloud not in ("", room.aloud) else ""),
        loot=place.loot if room.loot == place.loot else f"{place.loot}\n{room.loot}".strip(),
        picture=place.picture or room.picture,
        pictures=(*place.pictures, *room.pictures),
        table=place.table or room.table,
        features=(*place.features, *room.features),
        monsters=(*place.monsters, *(each for each in room.monsters if each not in place.monsters)),
        doors=(*place.doors, *room.doors),
        memory=(*room.memory, *place.memory),
        roused=room.roused | place.roused,
        tries=room.tries | place.tries,
        visited=place.visited or room.visited,
    )
    del game.places[room.id]
    renamed = {room.id: place.id}
    for chart in [each for each in game.charts.values() if room.id in each.rooms or room.id in each.pins]:
        redraw(
            t,
            chart,
            rooms={renamed.get(key, key): area for key, area in chart.rooms.items()},
            pins={renamed.get(key, key): cell for key, cell in chart.pins.items()},
            marks={key: Mark(place.id, at.cells) if at.place == room.id else at for key, at in chart.marks.items()},
        )
    game.watch.tripped = [replace(each, place=renamed.get(each.place, each.place)) for each in game.watch.tripped]
    if game.crawl.place == room.id:
        game.crawl.place = place.id
    if game.search and game.search.place == room.id:
        game.search.place = place.id


def _adopt_the_rest(t: Table, chart: Chart, adventure: Adventure, level: str, were: set[str]) -> None:
    """The map's other rooms and its passages follow, and an adventure that was only that map is then empty."""
    game = t.game
    last = max(each.order for each in game.places.values())
    rest = [game.places[key] for key in (*chart.rooms, *chart.pins, chart.passages) if key in game.places]
    for order, place in enumerate((each for each in rest if each.adventure in were), last + 1):
        amend(t, place, adventure=adventure.id, level=level, order=order, public_name=place.known_as)
    for key in sorted(were & game.adventures.keys()):
        if not (game.adventures[key].notes or game.adventures[key].tables or places_of(game, key)):
            del game.adventures[key]


def join_by_number(t: Table, chart: Chart, adventure: Adventure, level: str) -> None:
    pairs = matches(t.game, chart, adventure.id, level)
    if not pairs:
        raise Refusal(f"No room of {chart.name} has a number from that key. Click the rooms in order instead.")
    for room, place in pairs:
        _absorb(t, room, place)
    merge_twins(t, t.game.charts[chart.id], [place.id for _, place in pairs])
    chart = t.game.charts[chart.id]
    left = [each.number for each in places_of(t.game, adventure.id, level) if each.id not in chart.rooms | chart.pins]
    _adopt_the_rest(t, chart, adventure, level, {room.adventure for room, _ in pairs})
    missing = f" Not on it: {listed(filter(None, left[:20]))}." * any(left[:20])
    t.say(f"Joined to {chart.name}: {counted(len(pairs), 'room')}.{missing}", kind="edit", to=GM_ONLY)


def join_namesakes(t: Table, adventure: Adventure) -> None:
    """A generator gives its map and its key one title, so they need no asking, whichever came first."""
    were_read = {each.id for each in t.game.adventures.values() if each.originals}
    keyed = {each.id for each in t.game.places.values() if each.adventure in were_read}
    for chart in list(t.game.charts.values()):
        # A key that is brought in twice does not take the map from the first.
        if folded(chart.name) == folded(adventure.name) and keyed.isdisjoint(chart.rooms):
            levels = dict.fromkeys(each.level for each in places_of(t.game, adventure.id))
            found = {level: len(matches(t.game, chart, adventure.id, level)) for level in levels}
            if any(found.values()):
                join_by_number(t, chart, adventure, max(found, key=found.__getitem__))


def next_to_click(game: Game, place: Place) -> Place | None:
    """The next on its level that is on no map."""
    drawn = {key for each in game.charts.values() for key in (*each.rooms, *each.pins, each.passages)}
    later = (each for each in places_of(game, place.adventure, place.level) if each.order > place.order)
    return next((each for each in later if each.id not in drawn), None)


class JoinKey(Command):
    """Join one `level` of an adventure to a map: by number if any match, and otherwise by beginning `key_rooms`."""

    adventure: Id
    map: Id
    level: Words = ""

    def run(self, t: Table) -> None:
        adventure, chart = adventure_named(t, self.adventure), chart_named(t, self.map)
        if not (places := places_of(t.game, adventure.id, self.level)):
            raise Refusal("That level has no places.")
        if matches(t.game, chart, adventure.id, self.level):
            join_by_number(t, chart, adventure, self.level)
            OpenMap(chart.id).run(t)
        elif first := next_to_click(t.game, replace(places[0], order=places[0].order - 1)):
            KeyRooms(first.id, chart.id).run(t)
        else:
            raise Refusal("Every place of that level is on a map already. To move one, open it.")


class KeyRooms(Command):
    """Open a map, and have the next `key_room` be this `place`. With no place, stop."""

    place: Id = ""
    map: Id = ""

    def run(self, t: Table) -> None:
        if self.place:
            OpenMap(chart_named(t, self.map).id).run(t)
        t.game.atlas = replace(t.game.atlas, keying=self.place and place_named(t, self.place).id)


def _around(chart: Chart, cell: int, others: dict[str, Area]) -> Area:
    """Out to the walls and doors, if they close it in. A room that was guessed too large gives way."""
    start, doors = frozenset([cell]), frozenset(chart.doors)
    cells = set(chart.ground.within(start, _WIDEST_ROOM, doors))
    is_walled = (doors or any(chart.walls)) and cells == set(chart.ground.within(start, _WIDEST_ROOM + 1, doors))
    if not is_walled:
        cells = set(chart.ground.within(start, min(_WIDEST_ROOM, OPEN_FEET // chart.feet), doors)) | start
    for area in others.values():
        theirs = sorted(cells_of(area))
        middle, shared = theirs[len(theirs) // 2], cells.intersection(theirs)
        cells -= {each for each in shared if distance(chart.shape, each, middle) <= distance(chart.shape, each, cell)}
    return area_of(cells | start)


class KeyRoom(Command, kw_only=True):
    """Put a `place` on a map, and go on to the next. With none, it is the one that is due.

    One of `cells` stands for the room around it. Several are the room's floor.
    """

    map: Id = ""
    cells: Annotated[list[Cell], Meta(min_length=1, max_length=5_000)]
    place: Id = ""

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not (self.place or t.game.atlas.keying):
            raise Refusal("No room is waiting. Choose an adventure, then Join it to a map.")
        place = place_named(t, self.place or t.game.atlas.keying)
        check_near(chart, self.cells)
        if not (area := overlap(area_of(self.cells), chart.floor)):
            raise Refusal("There is no floor there.")
        others = {key: each for key, each in chart.rooms.items() if key != place.id and each}
        chart = redraw(t, chart, rooms=others, pins={key: at for key, at in chart.pins.items() if key != place.id})
        room = t.game.places.get(room_at(t.game, chart, self.cells[0])) if len(self.cells) == 1 else None
        if room and room.adventure != place.adventure and not room.is_spot:
            _absorb(t, room, place)
        else:
            area = _around(chart, self.cells[0], others) if len(self.cells) == 1 else area
            rooms = {key: left for key, old in others.items() if (left := without(old, area))}
            entrance = chart.entrance or next(each for each in self.cells if has(area, each))
            redraw(t, chart, rooms={**rooms, place.id: area}, entrance=entrance)
        merge_twins(t, t.game.charts[chart.id], [place.id])
        following = next_to_click(t.game, place)
        t.game.atlas = replace(t.game.atlas, keying=following.id if following else "")
        t.say(f"{place.heading} is on {chart.name}.", kind="edit", to=GM_ONLY)
