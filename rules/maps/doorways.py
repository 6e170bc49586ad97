"""A door on a map and a door that a place lists, behind one face, so that each rule for doors is written once."""

from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from rules.exploration.places import amend, show
from rules.exploration.tripping import front_first, is_armed, unmarked_traps
from rules.exploration.whereabouts import here, party_on, room_at
from rules.exploration.written_traps import trap_of
from rules.grid.areas import has
from rules.grid.cells import distance, either_side
from rules.grid.routes import around
from rules.maps.charts import board_of, chart_named, note, redraw
from rules.maps.marks import feature_of
from rules.maps.sight import shut_doors, unfound_doors
from rules.refusal import Refusal
from rules.state.charts import Chart, Door
from rules.state.crawl import Feature, Place, PlaceDoor
from rules.state.creature import Creature
from rules.state.map_spells import MapSpell
from rules.table.table import Table

OUT_OF_REACH = "No door is within reach there."


class Doorway(Protocol):
    @property
    def door(self) -> Door: ...

    @property
    def name(self) -> str: ...

    @property
    def is_open(self) -> bool: ...

    @property
    def is_unfound(self) -> bool: ...

    def beside(self) -> list[Creature]:
        """The characters who can lay a hand on it, nearest first."""

    def spells(self) -> list[MapSpell]: ...

    def traps(self) -> list[tuple[Place, Feature]]: ...

    def beyond(self, creature: Creature) -> tuple[Place | None, list[Creature]]:
        """The place on its other side, and the creatures that stand there."""

    def put(self, door: Door) -> None: ...

    def swing(self, *, is_open: bool) -> None: ...


def unfastened(door: Door) -> Door:
    return replace(door, locked=False, stuck=False, barred=False, spiked=False)


@dataclass(frozen=True)
class MapDoorway:
    t: Table
    chart_id: str
    border: int

    @property
    def chart(self) -> Chart:
        return self.t.game.charts[self.chart_id]

    @property
    def door(self) -> Door:
        return self.chart.doors[self.border]

    @property
    def name(self) -> str:
        return {"door": "Door", "secret": "Secret door", "portcullis": "Portcullis"}[self.door.kind]

    @property
    def is_open(self) -> bool:
        return self.border in board_of(self.t.game, self.chart).open

    @property
    def is_unfound(self) -> bool:
        return self.border in unfound_doors(self.t.game, self.chart)

    @property
    def leaf(self) -> list[int]:
        number = self.door.leaf
        return sorted(border for border, each in self.chart.doors.items() if each.leaf == number)

    def beside(self) -> list[Creature]:
        game, chart, sides = self.t.game, self.chart, either_side(self.border)
        shut = shut_doors(game, chart)
        stood = sorted(party_on(game, chart).items(), key=lambda each: each[1] not in sides)
        return [game.creatures[key] for key, cell in stood if set(sides) & set(around(chart.ground, cell, shut, 1))]

    def spells(self) -> list[MapSpell]:
        return [
            each
            for each in self.t.game.map_spells.values()
            if (each.chart, each.leaf) == (self.chart_id, self.door.leaf)
        ]

    def traps(self) -> list[tuple[Place, Feature]]:
        game, chart = self.t.game, self.chart
        cells, found = {cell for border in self.leaf for cell in either_side(border)}, []
        for key, mark in chart.marks.items():
            feature = None if cells.isdisjoint(mark.cells) else feature_of(game, chart, key)
            if feature and is_armed(feature) and trap_of(feature).trigger == "open":
                found.append((game.places[mark.place], feature))
        for key in sorted({room_at(game, chart, cell) for cell in cells} - {""}):
            found += [(game.places[key], each) for each in unmarked_traps(game, game.places[key], "open")]
        return found

    def beyond(self, creature: Creature) -> tuple[Place | None, list[Creature]]:
        game, chart = self.t.game, self.chart
        shut, token = shut_doors(game, chart), game.tokens.get(creature.id)
        start = token.cell if token and token.chart == chart.id else either_side(self.border)[0]
        own = set(around(chart.ground, start, shut, 1))
        far = max(either_side(self.border), key=lambda side: (side not in own, distance(chart.shape, start, side)))
        # A generator gives a door a square of its own, so the room may begin a step further on.
        near = list(around(chart.ground, far, shut, 1))
        room = next(filter(None, (room_at(game, chart, cell) for cell in near)), "")
        stood = ((each, game.tokens.get(each.id)) for each in game.active() if not each.is_character)
        area = chart.rooms.get(room, {})
        there = [each for each, at in stood if at and at.chart == chart.id and (at.cell in near or has(area, at.cell))]
        return game.places.get(room), there

    def put(self, door: Door) -> None:
        redraw(self.t, self.chart, doors=self.chart.doors | dict.fromkeys(self.leaf, door))

    def swing(self, *, is_open: bool) -> None:
        """A secret door that is opened is a secret no more."""
        t, chart = self.t, self.chart
        if is_open and self.is_unfound:
            if feature := feature_of(t.game, chart, self.door.feature):
                show(t, t.game.places[chart.marks[feature.id].place], [feature.id])
            else:
                self.put(replace(self.door, kind="door"))
        opened = set(board_of(t.game, chart).open)
        note(t, chart, open=tuple(sorted(opened.union(self.leaf) if is_open else opened.difference(self.leaf))))


@dataclass(frozen=True)
class PlaceDoorway:
    t: Table
    place_id: str
    door_id: str
    is_unfound = False

    @property
    def place(self) -> Place:
        return self.t.game.places[self.place_id]

    @property
    def listed(self) -> PlaceDoor:
        return next(each for each in self.place.doors if each.id == self.door_id)

    @property
    def door(self) -> Door:
        return self.listed.door

    @property
    def name(self) -> str:
        return self.listed.name

    @property
    def is_open(self) -> bool:
        return self.listed.open

    def beside(self) -> list[Creature]:
        return front_first(self.t.game) if self.place_id == self.t.game.crawl.place else []

    def spells(self) -> list[MapSpell]:
        return []

    def traps(self) -> list[tuple[Place, Feature]]:
        return [(self.place, each) for each in unmarked_traps(self.t.game, self.place, "open")]

    def beyond(self, creature: Creature) -> tuple[Place | None, list[Creature]]:
        return self.t.game.places.get(self.listed.to), []

    def put(self, door: Door) -> None:
        self.relist(replace(self.listed, door=door))

    def swing(self, *, is_open: bool) -> None:
        self.relist(replace(self.listed, open=is_open))

    def relist(self, new: PlaceDoor) -> None:
        amend(self.t, self.place, doors=tuple(new if each.id == new.id else each for each in self.place.doors))


def find_doorway(t: Table, chart_id: str, border: int | None, door_id: str) -> Doorway:
    """To a player, a door that is unfound, unseen or elsewhere is like one that is not there."""
    if border is None:
        places = t.game.places.values() if t.actor.gm else filter(None, [here(t.game)])
        if place := next((each for each in places if any(door.id == door_id for door in each.doors)), None):
            t.relied_on.add(f"places/{place.id}")
            return PlaceDoorway(t, place.id, door_id)
    elif border in (chart := chart_named(t, chart_id)).doors:
        doorway = MapDoorway(t, chart.id, border)
        if t.actor.gm or (not doorway.is_unfound and doorway.beside()):
            return doorway
    raise Refusal("There is no door there." if t.actor.gm else OUT_OF_REACH)
