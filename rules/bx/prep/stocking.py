"""Stocking a map's empty rooms by the dice."""

import re
from collections import Counter
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.bx.characters.checks import BxCommand
from rules.bx.monsters.treasure import hoarded, treasure_of
from rules.bx.prep.hoards import EXPERT_LEVEL, Hoard
from rules.data_files import load
from rules.exploration.adventures import new_adventure
from rules.exploration.places import amend, new_place, place_named
from rules.exploration.wandering import table_for
from rules.exploration.whereabouts import party_on
from rules.exploration.written_traps import trap_feature
from rules.grid.areas import area_of
from rules.log import GM_ONLY
from rules.maps.charts import chart_named, redraw
from rules.maps.finding_rooms import find_rooms
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.state.charts import Chart
from rules.state.crawl import Band, Place
from rules.state.traps import TrapTrigger
from rules.table.command import Id
from rules.table.table import Table

RULE = "stocking"
MOST_ROOMS = 300
_ONLY_A_NUMBER = re.compile(r"\s*(?:(?:Room )?\d+[a-z]?\.)?\s*")


class _Figures(Struct):
    contents: list[tuple[str, int]]
    room_traps: list[str]
    treasure_traps: list[str]
    specials: list[str]


@cache
def _figures() -> _Figures:
    return load("bx/tables/stocking.toml", _Figures)


def _is_blank(place: Place) -> bool:
    has_contents = place.monsters or place.loot or any(each.kind != "secret_doors" for each in place.features)
    return not (has_contents or place.visited or place.aloud) and bool(_ONLY_A_NUMBER.fullmatch(place.notes))


def _unmarked_rooms(t: Table, chart: Chart) -> list[list[int]]:
    """The one that the party stands in is left out, since to name it would tell players of this step."""
    stood = set(party_on(t.game, chart).values())
    return [cells for cells in find_rooms(chart) if stood.isdisjoint(cells)]


def _with_rooms_marked(t: Table, chart: Chart) -> Chart:
    numbered = enumerate(_unmarked_rooms(t, chart), 1)
    rooms = {amend(t, new_place(t, "A chamber"), key=str(number)).id: area_of(cells) for number, cells in numbered}
    return redraw(t, chart, rooms=rooms)


class _Stocker:
    def __init__(self, t: Table, level: int) -> None:
        self.t, self.level = t, level
        self.bestiary = t.system.bestiary(t.game.library)
        self.wanderers = table_for(self.bestiary, level)
        self.tally: Counter[str] = Counter()
        self.working: list[str] = []

    def stock(self, place: Place) -> None:
        face = self.t.chance.secret.face(6)
        kind, chance = _figures().contents[face - 1]
        luck = self.t.chance.secret.face(6) if chance else 0
        rich = 0 < luck <= chance
        if kind == "monster":
            place, words = self._with_monsters(place, rich)
        elif kind == "trap":
            place, words = self._with_trap(place, rich)
        else:
            words = f"Special: {self._one_of(_figures().specials)}" if kind == "special" else "Empty."
        if rich and kind != "monster":
            hoard = Hoard(self.t, self.level >= EXPERT_LEVEL)
            hoard.add_for_level(self.level)
            place = replace(place, loot="\n".join(hoard.lines()))
            words = "Unguarded treasure." if kind == "empty" else words
        amend(self.t, place, notes=f"{place.notes}\n\n{words}".strip())
        self.tally.update([kind, *["treasure"] * bool(place.loot)])
        self.working.append(f"{place.heading}: {kind} ({face})" + f"; treasure {luck}, {chance} in 6" * bool(chance))

    def _with_monsters(self, place: Place, rich: bool) -> tuple[Place, str]:
        entry = self.bestiary[key := self._one_of(self.wanderers)]
        count, loot = self.t.roll(entry.appearing, secret=True).total, ""
        if rich and isinstance(entry.sheet, StatBlock):
            # What they carry is rolled when they fall.
            keeper = replace(entry.sheet, treasure=tuple(hoarded(entry.sheet)))
            loot = "\n".join(treasure_of(self.t, {keeper: count}, lair=True).lines())
        words = f"{entry.name} ×{count}{', with a hoard' * bool(loot)}."
        return replace(place, monsters=(Band(key, str(count)),), loot=loot), words

    def _with_trap(self, place: Place, rich: bool) -> tuple[Place, str]:
        words = self._one_of(_figures().treasure_traps if rich else _figures().room_traps)
        feature = trap_feature(self.t.token(secret=True), words)
        trigger: TrapTrigger = "touch" if rich else "walk"
        feature = replace(feature, trap=feature.trap and replace(feature.trap, trigger=trigger))
        return replace(place, features=(*place.features, feature)), "Trapped treasure." if rich else "A trapped room."

    def _one_of(self, choices: list[str]) -> str:
        return choices[self.t.chance.secret.face(len(choices)) - 1]


class StockMap(BxCommand):
    """Roll monsters, traps, specials and treasure of a dungeon `level` for the map's rooms that have nothing yet."""

    map: Id = ""
    level: Annotated[int, Meta(ge=1, le=20)] = 1

    def check_allowed(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not chart.floor:
            raise Refusal("Draw the floor first.")
        if not chart.rooms and not _unmarked_rooms(t, chart):
            raise Refusal("No rooms could be told from passages. Mark them with Draw, then Room.", rule=RULE)
        if chart.rooms and not any(_is_blank(t.game.places[key]) for key in chart.rooms if key in t.game.places):
            raise Refusal("Every room of this map has been written, stocked or visited.", rule=RULE)

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        chart = chart if chart.rooms else _with_rooms_marked(t, chart)
        rooms = [place_named(t, key) for key in chart.rooms if key in t.game.places]
        blank, stocker = sorted(filter(_is_blank, rooms), key=lambda each: each.order), _Stocker(t, self.level)
        adventure = next((each.adventure for each in rooms if each.adventure), "") or new_adventure(t, chart.name).id
        for place in blank[:MOST_ROOMS]:
            stocker.stock(replace(place, adventure=place.adventure or adventure, public_name=place.known_as))
        tally = stocker.tally
        text = f"{chart.name} is stocked for level {self.level}. Rooms with monsters: {tally['monster']}; "
        text += f"traps: {tally['trap']}; specials: {tally['special']}; empty: {tally['empty']}; "
        text += f"with treasure: {tally['treasure']}." + " Stock it again for the rest." * (len(blank) > MOST_ROOMS)
        # The form goes on to whatever its answer is about.
        t.say(text, kind="edit", rule=RULE, to=GM_ONLY, working=stocker.working).about = adventure
