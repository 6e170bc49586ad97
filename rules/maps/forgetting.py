"""Taking a place or a feature away, together with what the maps hold of it."""

from rules.exploration.places import OnFeature, amend, place_named
from rules.log import EVERYONE, GM_ONLY
from rules.maps.charts import redraw
from rules.maps.marks import passages_of, unhide
from rules.maps.painting import with_walls
from rules.refusal import Refusal
from rules.state.charts import Chart, Door, Mark
from rules.state.crawl import Feature, Place
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import Table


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
