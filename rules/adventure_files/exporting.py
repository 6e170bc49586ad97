"""An adventure by itself, as it stood before it was played."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.exploration.adventures import places_of
from rules.looks.appearance import look_key
from rules.prep.naming import monsters_in, names_of
from rules.state.adventures import Adventure
from rules.state.charts import Chart
from rules.state.crawl import Band, Feature, Place
from rules.state.game import Game
from rules.state.library import MagicItem, Monster, Prepared, RandomTable
from rules.state.looks import Look
from rules.table.system import System


class Bundle(Struct, kw_only=True, omit_defaults=True):
    game: str
    adventure: Adventure
    places: list[Place]
    charts: list[Chart] = []
    open_doors: dict[str, tuple[int, ...]] = {}  # by chart
    library: list[Monster | RandomTable | MagicItem] = []
    looks: list[Look] = []

    def pictures(self) -> list[str]:
        of_places = (each for place in self.places for each in (place.picture, *place.pictures))
        return sorted({*self.adventure.pictures, *of_places, *(each.picture for each in self.looks)} - {""})

    def backdrops(self) -> list[str]:
        return sorted({chart.backdrop.picture for chart in self.charts if chart.backdrop})


def renamed(plain: Any, ids: dict[str, str]) -> Any:
    """Ids are long and random, so any string that equals one is that id."""
    if isinstance(plain, dict):
        return {renamed(key, ids): renamed(each, ids) for key, each in plain.items()}
    if isinstance(plain, list | tuple):
        return [renamed(each, ids) for each in plain]
    return ids.get(plain, plain) if isinstance(plain, str) else plain


def bundle_of(game: Game, system: System, adventure: Adventure) -> Bundle:
    own = {each.id: each for each in places_of(game, adventure.id)}
    charts = [each for each in game.charts.values() if own.keys() & {*each.rooms, *each.pins, each.passages}]
    charts.sort(key=lambda each: each.order)
    # A map would not work without the other places that are drawn on it.
    for chart in charts:
        drawn = (*chart.rooms, *chart.pins, chart.passages, *(each.place for each in chart.marks.values()))
        own |= {key: game.places[key] for key in drawn if key in game.places}
    places = [_unplayed(each, adventure) for each in own.values()]
    library = _entries_used(game, system, adventure, places)
    bestiary = system.bestiary(game.library)
    met = {band.monster for place in places for band in place.monsters} | {each.id for each in library}
    looks = {look_key(bestiary[key].name) for key in met if key in bestiary}
    boards = {each.id: game.boards[each.id] for each in charts if each.id in game.boards}
    return Bundle(
        game=game.book.choice("game"),
        adventure=adventure,
        places=places,
        charts=[_untrodden(each) for each in charts],
        open_doors={key: board.open for key, board in boards.items() if board.open and not board.seen},
        library=library,
        looks=[game.looks[key] for key in sorted(looks & game.looks.keys())],
    )


def _unplayed(place: Place, adventure: Adventure) -> Place:
    features = tuple(map(_unfound, place.features))
    taken = [line for each in place.memory if each.kind == "taken" for line in each.text.split(" · ")]
    restocked = replace(place, monsters=_all_its_monsters(place), loot="\n".join([*taken, *place.loot.splitlines()]))
    doors = tuple(replace(each, open=False, door=replace(each.door, tried=())) for each in place.doors)
    reset = replace(restocked, features=features, doors=doors)
    return replace(reset, adventure=adventure.id, tries={}, visited=False, memory=(), roused={})


def _all_its_monsters(place: Place) -> tuple[Band, ...]:
    """With those that are at the table, and those that it remembers."""
    gone = Counter(place.roused.values())
    for each in filter(lambda each: each.monster, place.memory):
        count = each.text.rpartition(" ×")[2]
        gone[each.monster] += int(count) if count.isdecimal() else 1
    whole = (replace(each, wounds=(), wounded_on=0) for each in place.monsters)
    return (*whole, *(Band(monster, str(count)) for monster, count in gone.items()))


def _unfound(feature: Feature) -> Feature:
    return replace(feature, state="hidden", trap=feature.trap and replace(feature.trap, state="armed", tried=()))


def _untrodden(chart: Chart) -> Chart:
    return replace(chart, doors={border: replace(door, tried=()) for border, door in chart.doors.items()})


def _entries_used(
    game: Game, system: System, adventure: Adventure, places: list[Place]
) -> list[Monster | RandomTable | MagicItem]:
    """Its own, those that its places use, and those that their tables name."""
    used = {*adventure.tables, *adventure.originals}
    used.update(key for place in places for key in (place.table, *(band.monster for band in place.monsters)))
    tables = [each for key in used if isinstance(each := game.library.get(key), RandomTable)]
    names = names_of(system.bestiary(game.library))
    used.update(each.monster for table in tables for row in table.rows for each in monsters_in(names, row.text))
    rows = (row.text for table in tables for row in table.rows)
    words = "\n".join([*(place.loot for place in places), *rows]).casefold()

    def is_used(entry: Prepared) -> bool:
        return entry.id in used or (not isinstance(entry, Monster) and entry.name.casefold() in words)

    kept = (each for _, each in sorted(game.library.items()) if is_used(each))
    return [each for each in kept if isinstance(each, Monster | RandomTable | MagicItem)]
