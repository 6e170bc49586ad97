"""Taking a place or a feature away, together with what the maps hold of it."""

from rules.exploration.adventures import adventure_named, places_of
from rules.exploration.places import OnFeature, amend, place_named
from rules.log import EVERYONE, GM_ONLY
from rules.maps.charts import DropMap, redraw
from rules.maps.marks import passages_of, unhide
from rules.maps.painting import with_walls
from rules.refusal import Refusal
from rules.state.charts import Chart, Door, Mark
from rules.state.crawl import Feature, Place
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.table.wording import counted


def _marked(chart: Chart, place: Place) -> list[Feature]:
    return [each for each in place.features if each.id in chart.marks]


def why_not_forgotten(game: Game, place: Place, *, cautious: bool = True) -> str:
    if place.id in (game.crawl.place, game.search and game.search.place):
        return "The party is there. Move on first."
    for chart in game.charts.values():
        if cautious and chart.passages == place.id and _marked(chart, place):
            return f"It holds what is hidden outside the rooms of {chart.name}. Remove those things first."
    return ""


class DropPlace(Command):
    """Forget a place that the party is not in. What is marked on a map stays there, among its passages."""

    place: Id
    cautious: bool = False  # refuse to forget passages that would only be made again

    def run(self, t: Table) -> None:
        place = place_named(t, self.place)
        if reason := why_not_forgotten(t.game, place, cautious=self.cautious):
            raise Refusal(reason)
        del t.game.places[place.id]
        kept = [text for chart in list(t.game.charts.values()) for text in self.take_off(t, chart, place)]
        stays = f" Still on the map: {'; '.join(each.removesuffix('.') for each in kept)}." * bool(kept)
        t.say(f"{place.name} is forgotten.{stays}", kind="edit", to=GM_ONLY)

    def take_off(self, t: Table, chart: Chart, place: Place) -> list[str]:
        if marked := _marked(chart, place):
            chart, passages = passages_of(t, chart)
            amend(t, passages, features=(*passages.features, *marked))
            moved = {each.id: Mark(passages.id, chart.marks[each.id].cells) for each in marked}
            chart = redraw(t, chart, marks=chart.marks | moved)
        rooms = {key: area for key, area in chart.rooms.items() if key != place.id}
        redraw(t, chart, rooms=rooms, pins={key: cell for key, cell in chart.pins.items() if key != place.id})
        return [each.text for each in marked]


class DropAdventure(Command):
    """Forget an adventure with its places, and the maps that hold no others. What it put in the library stays."""

    adventure: Id

    def check_allowed(self, t: Table) -> None:
        places = {each.id for each in places_of(t.game, adventure_named(t, self.adventure).id)}
        if places & {t.game.crawl.place, t.game.search and t.game.search.place}:
            raise Refusal("The party is there. Move on first.")
        if t.game.atlas.shown in self.own_maps(t.game, places):
            raise Refusal("The players are looking at its map. Put that away first.")

    def own_maps(self, game: Game, places: set[str]) -> list[str]:
        drawn = {chart.id: {*chart.rooms, *chart.pins} & game.places.keys() for chart in game.charts.values()}
        spots = {each.id for each in game.places.values() if each.is_spot}
        return [key for key, rooms in drawn.items() if rooms & places and rooms <= places | spots]

    def run(self, t: Table) -> None:
        adventure, places = t.game.adventures.pop(self.adventure), places_of(t.game, self.adventure)
        for key in self.own_maps(t.game, {each.id for each in places}):
            DropMap(key).run(t)
        for each in places:
            place = t.game.places.pop(each.id)
            for chart in list(t.game.charts.values()):
                if place.id in chart.rooms or place.id in chart.pins or _marked(chart, place):
                    DropPlace(place.id).take_off(t, chart, place)
        t.say(f"{adventure.name} is forgotten, with {counted(len(places), 'place')}.", kind="edit", to=GM_ONLY)


class DropFeature(OnFeature):
    """Take a feature out of a place. A secret door becomes what players take it for: a wall, or once found, a door."""

    def run(self, t: Table) -> None:
        place, feature = self.find(t)
        shown = feature.state == "shown"
        amend(t, place, features=tuple(each for each in place.features if each is not feature))
        for chart in [each for each in t.game.charts.values() if feature.id in each.marks]:
            self.unmask(t, unhide(t, chart, {feature.id}), shown)
        t.say(f"Gone{_from(place)}: {feature.text}", kind="edit", to=EVERYONE if shown else GM_ONLY)

    def unmask(self, t: Table, chart: Chart, shown: bool) -> None:
        secret = {border: door for border, door in chart.doors.items() if door.feature == self.feature}
        if shown:
            plain = {border: Door(door.leaf, locked=door.locked) for border, door in secret.items()}
            redraw(t, chart, doors=chart.doors | plain)
        elif secret:
            doors = {border: door for border, door in chart.doors.items() if border not in secret}
            redraw(t, chart, doors=doors, walls=with_walls(chart, list(secret), standing=True))


def _from(place: Place) -> str:
    return f" from {place.known_as}" if place.visited and place.known_as else ""
