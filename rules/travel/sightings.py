"""Wilderness encounters, as they are rolled in secret and wait for the GM."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.camp.rest import sleep
from rules.combat.foes import LEAVING
from rules.log import GM_ONLY
from rules.prep.drawing import draw
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.encounters import Troop
from rules.state.game import Game
from rules.state.library import RandomTable
from rules.state.regions import Hex, Terrain
from rules.state.wilds import Habitat, Sighting
from rules.table.command import Command, Id
from rules.table.system import Roaming
from rules.table.table import STALE, Table
from rules.travel.day_hooks import AT_NIGHT, ON_THE_MARCH, Day
from rules.travel.means import means_of
from rules.travel.party_map import true_land
from rules.travel.watches import LENGTH, WATCHES

RULE = "wilderness-encounters"
MOST_WAITING = 10
BY_DAY = 4  # in 6
CHANCES: dict[Habitat, int] = {
    **dict.fromkeys(("city", "grassland", "settled"), 1),
    **dict.fromkeys(("air", "desert", "forest", "hills", "lake", "sea"), 2),
    **dict.fromkeys(("jungle", "swamp"), 3),
}
IN_THE_MOUNTAINS = 3
HABITATS: dict[Habitat, str] = {
    "grassland": "Open country and grassland",
    "settled": "Settled land",
    "city": "Towns and cities",
    "forest": "Forest",
    "hills": "Hills, mountains and barren land",
    "desert": "Desert",
    "jungle": "Jungle",
    "swamp": "Swamp",
    "lake": "Lakes and rivers",
    "sea": "The sea",
    "air": "The air",
}
_HABITAT_OF: dict[Terrain, Habitat] = {
    "clear": "grassland",
    "grassland": "grassland",
    "settled": "settled",
    "forest": "forest",
    "hills": "hills",
    "mountains": "hills",
    "barren": "hills",
    "desert": "desert",
    "jungle": "jungle",
    "swamp": "swamp",
    "lake": "lake",
    "sea": "sea",
}


def habitat_of(game: Game, land: Hex) -> Habitat:
    if land.is_settlement:
        return "city" if land.symbol in ("town", "city") else "settled"
    if (by := means_of(game).by) == "air":
        return "air"
    if by == "water" and land.terrain not in ("sea", "swamp"):
        return "lake"
    return _HABITAT_OF[land.terrain]


def chance_in(game: Game, land: Hex) -> int:
    if game.wilds.chance is not None:
        return game.wilds.chance
    habitat = habitat_of(game, land)
    return IN_THE_MOUNTAINS if (habitat, land.terrain) == ("hills", "mountains") else CHANCES[habitat]


def sighting_named(t: Table, token: str) -> Sighting:
    t.relied_on.add("wilds")
    if found := next((each for each in t.game.wilds.sightings if each.token == token), None):
        return found
    raise Refusal(STALE)


def let_go(t: Table, sighting: Sighting) -> None:
    others = tuple(each for each in t.game.wilds.sightings if each.token != sighting.token)
    t.game.wilds = replace(t.game.wilds, sightings=others)


def move_on(t: Table, sighting: Sighting) -> Sighting:
    """Store it as it now is, under a new token, so that a second click does nothing."""
    new = replace(sighting, token=t.token(secret=True))
    everything = tuple(new if each.token == sighting.token else each for each in t.game.wilds.sightings)
    t.game.wilds = replace(t.game.wilds, sightings=everything)
    return new


def sight(t: Table, found: Roaming, working: list[str], *, watch: int = 0, quarry: bool = False) -> None:
    """If too many wait for an answer, the oldest are forgotten."""
    sighting = Sighting(
        token=t.token(secret=True), title=found.title, text=found.text, troops=found.troops, watch=watch, quarry=quarry
    )
    t.game.wilds = replace(t.game.wilds, sightings=(*t.game.wilds.sightings, sighting)[-MOST_WAITING:])
    text = f"{heading(sighting)}. {found.text}".strip()
    t.say(text, rule=RULE, to=GM_ONLY, working=[*working, *found.working])


def heading(sighting: Sighting) -> str:
    if sighting.watch:
        return f"In the {WATCHES[sighting.watch]} watch: {sighting.title}"
    return f"{'Game' if sighting.quarry else 'In the wilds'}: {sighting.title}"


def _roaming(t: Table, habitat: Habitat) -> Roaming:
    table = t.game.library.get(t.game.wilds.tables.get(habitat, ""))
    if not isinstance(table, RandomTable):
        return t.system.roaming(t, habitat, quarry=False)
    (drawn, working), bestiary = draw(t, table, secret=True), t.system.bestiary(t.game.library)
    troops = tuple(
        Troop(
            id=key, sheet=entry.sheet, name=entry.name, count=count, side="", monster=key, hit_points=entry.hit_points
        )
        for key, count, entry in ((band.monster, band.count, bestiary[band.monster]) for band in drawn.bands)
        if int(count) > 0
    )
    return Roaming(drawn.monsters or table.name, drawn.text, troops, working)


def _check(t: Table, day: Day) -> bool:
    """The day's checks are made together, and each that tells is put by day or in a watch of the night."""
    game, comes = t.game, False
    if not t.book.on(RULE):
        return False
    game.wilds, chance = replace(game.wilds, tonight=0), chance_in(game, day.land)
    for _ in range(game.wilds.checks if chance else 0):
        roll = t.roll("1d6", secret=True)
        working = [f"{roll.working}, {chance} in 6 for {day.land.terrain}"]
        if roll.total > chance:
            t.say("Nothing is met.", kind="edit", rule=RULE, to=GM_ONLY, working=working)
            continue
        when = t.roll("1d6", secret=True)
        working.append(f"{when.working}: by day on 1 to {BY_DAY}")
        if when.total <= BY_DAY or game.wilds.tonight:
            comes = True
            sight(t, _roaming(t, habitat_of(game, day.land)), working)
        else:
            watch = t.roll(f"1d{len(WATCHES)}", secret=True)
            game.wilds = replace(game.wilds, tonight=watch.total)
            text = f"Something will come in the {WATCHES[watch.total]} watch."
            t.say(text, kind="edit", rule=RULE, to=GM_ONLY, working=[*working, f"Watch {watch}"])
    return comes


def _night(t: Table, day: Day) -> bool:
    """Nothing comes to a party that has found a roof."""
    game, watch = t.game, t.game.wilds.tonight
    if not watch:
        return False
    game.wilds = replace(game.wilds, tonight=0)
    if day.land.is_settlement or not t.book.on(RULE):
        return False
    sleep(t, LENGTH * (watch - 1) + LENGTH // 2)
    habitat = habitat_of(game, day.land)
    sight(t, _roaming(t, _HABITAT_OF[day.land.terrain] if habitat == "air" else habitat), [], watch=watch)
    return True


def _forget(t: Table, leaving: list[Creature], field_held: bool) -> None:
    staying = t.game.creatures.keys() - {each.id for each in leaving}
    for sighting in t.game.wilds.sightings:
        if sighting.creatures and staying.isdisjoint(sighting.creatures):
            let_go(t, sighting)


ON_THE_MARCH.append(_check)
AT_NIGHT.append(_night)
LEAVING.append(_forget)


class RollSighting(Command):
    """Roll a wilderness encounter now, in secret: for a `habitat`, or for the land that the party is in."""

    habitat: Habitat | None = None

    def run(self, t: Table) -> None:
        sight(t, _roaming(t, self.habitat or habitat_of(t.game, true_land(t.game))), [])


class SetWilds(Command):
    """Set the encounter `checks` in a day, and their `chance` in 6. With −1, the chance goes by the terrain again."""

    checks: Annotated[int, Meta(ge=1, le=4)] | None = None
    chance: Annotated[int, Meta(ge=-1, le=6)] | None = None

    def run(self, t: Table) -> None:
        wilds = t.game.wilds
        chance = wilds.chance if self.chance is None else None if self.chance < 0 else self.chance
        t.game.wilds = wilds = replace(wilds, checks=self.checks or wilds.checks, chance=chance)
        odds = "the terrain's chance" if chance is None else f"{chance} in 6"
        t.say(f"Wilderness checks: {wilds.checks} a day, at {odds}.", kind="edit", rule=RULE, to=GM_ONLY)


class SetHabitatTable(Command):
    """Have a `table` of the library stand for a habitat's own. With none, the game's is used again."""

    habitat: Habitat
    table: Id = ""

    def run(self, t: Table) -> None:
        table = t.game.library.get(self.table)
        if self.table and not isinstance(table, RandomTable):
            raise Refusal("The library has no such table.")
        tables = {key: each for key, each in t.game.wilds.tables.items() if key != self.habitat}
        if table:
            t.relied_on.add(f"library/{table.id}")
            tables[self.habitat] = table.id
        t.game.wilds = replace(t.game.wilds, tables=tables)
        source = table.name if table else "the game's own table"
        t.say(f"{HABITATS[self.habitat]}: encounters come from {source}.", kind="edit", rule=RULE, to=GM_ONLY)
