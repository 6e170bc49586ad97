"""What is in the party's hex: showing a hidden site, and going into one."""

from msgspec.structs import replace

from rules.exploration import going
from rules.exploration.crawling import SetDepth
from rules.exploration.places import new_place
from rules.exploration.whereabouts import map_with
from rules.refusal import Refusal
from rules.state.regions import Hex, Region, Symbol
from rules.table.command import Command
from rules.table.table import Table
from rules.travel.distance import RULE
from rules.travel.party_map import look_around, true_hex, true_land
from rules.travel.regions import amend, travelled_region

_UNDERGROUND: tuple[Symbol, ...] = ("dungeon", "ruin", "cave", "tower", "temple", "lair")


def is_dungeon(land: Hex) -> bool:
    return not land.is_settlement and bool(land.entrance or land.chart or land.symbol in _UNDERGROUND)


def may_be_entered(land: Hex) -> bool:
    return is_dungeon(land) or bool(land.entrance or land.chart or land.place)


def _change_hex(t: Table, land: Hex) -> Region:
    region = travelled_region(t)
    return amend(t, region, hexes=region.hexes | {true_hex(t.game, region): land})


class ShowSite(Command):
    """Let the party find what is hidden in the hex where it really is."""

    def check_allowed(self, t: Table) -> None:
        travelled_region(t)
        if not true_land(t.game).hidden:
            raise Refusal("Nothing is hidden in this hex.")

    def run(self, t: Table) -> None:
        land = replace(true_land(t.game), hidden=False)
        look_around(t.game, _change_hex(t, land))
        if land.label or land.symbol:
            t.say(f"The party finds {land.label or f'a {land.symbol}'}.", rule=RULE, story=True)


class EnterSite(Command):
    """Take the party into the site in the hex where it really is: to its map and its entrance, and underground."""

    def check_allowed(self, t: Table) -> None:
        travelled_region(t)
        if t.game.fight:
            raise Refusal("End the fight first.")
        if t.game.crawl.depth:
            raise Refusal("The party is underground already.")
        if not may_be_entered(true_land(t.game)):
            raise Refusal("There is no site in this hex.", rule=RULE)

    def run(self, t: Table) -> None:
        game = t.game
        if true_land(game).hidden:
            ShowSite().run(t)
        land = true_land(game)
        place, chart = game.places.get(land.entrance), game.charts.get(land.chart)
        if not (place or chart or (place := game.places.get(land.place))):
            place = new_place(t, land.label or f"A {land.symbol or 'site'}")
            _change_hex(t, replace(land, entrance=place.id))
        chart = chart or (map_with(game, place.id) if place else None)
        t.relied_on.update([f"places/{place.id}"] if place else [], [f"charts/{chart.id}"] if chart else [])
        game.journey = replace(game.journey, on_the_road=False)
        if is_dungeon(land):
            SetDepth(1).run(t)
        if chart and chart.id != game.atlas.shown:
            going.show_map(t, chart)
        if place:
            going.go_to(t, game.places[place.id])
