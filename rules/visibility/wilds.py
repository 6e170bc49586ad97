"""The party's stores and watches, and for the GM, what may be met."""

from msgspec import Struct

from rules.gear.carriers import beasts
from rules.haul.surroundings import has_grazing
from rules.state.game import Game
from rules.state.wilds import Habitat, Provisions, Wilds
from rules.table.table import Person
from rules.table.wording import counted, listed
from rules.travel import larder
from rules.travel.hunger import HUNGER, THIRST, days_without
from rules.travel.party_map import true_land
from rules.travel.sightings import HABITATS, chance_in, habitat_of
from rules.travel.watches import WATCHES, watch_order


class Camper(Struct):
    id: str
    name: str
    watch: int
    lacks: str
    mine: bool


class Roamers(Struct):
    wilds: Wilds
    chance: int
    here: Habitat
    habitats: dict[Habitat, str]


class WildsView(Struct, kw_only=True):
    provisions: Provisions
    food: str
    water: str
    is_short: bool
    fresh: int
    campers: list[Camper]
    watches: dict[str, str]  # who is awake in each
    roamers: Roamers | None


def _food(game: Game) -> str:
    if larder.is_boarded(game):
        return "Others feed the party here, and it keeps its rations."
    fresh, eaters = larder.fresh_meals(game, game.clock.day), counted(len(larder.eaters(game)), "character")
    stores = [counted(larder.carried(game, *larder.RATIONS), "ration"), *[counted(fresh, "fresh meal")] * bool(fresh)]
    words = f"Food for {counted(larder.days_of_food(game), 'day')}: {listed(stores)}, for {eaters}."
    if ungrazed := sum(not has_grazing(game, each) for each in beasts(game)):
        fodder = counted(larder.carried(game, "fodder") // ungrazed, "day")
        words += f" Fodder for {fodder}, for {counted(ungrazed, 'beast')} with no grazing."
    return words


def _water(game: Game) -> str:
    days = counted(larder.days_of_water(game), "day") if larder.days_of_water(game) else "less than a day"
    full = larder.full_skins(game)
    skins = f"{counted(full, 'full waterskin')}: enough for {days}" if full else "no full waterskin"
    if larder.has_water(game) or larder.is_boarded(game):
        return f"There is water here. For where there is none, the party has {skins}."
    return f"There is no water here. The party has {skins}."


def wilds_view(game: Game, reader: Person) -> WildsView:
    order, campers = watch_order(game), []
    for each in game.party():
        days = {want.lack: days_without(game, each, want) for want in (HUNGER, THIRST)}
        lacks = listed(f"{counted(count, 'day')} without {lack}" for lack, count in days.items() if count)
        watch = next((watch for watch, awake in order.items() if each in awake), 0)
        campers.append(Camper(each.id, each.title, watch, lacks, reader.controls(game, each)))
    return WildsView(
        provisions=game.provisions,
        food=_food(game),
        water=_water(game),
        is_short=not larder.is_boarded(game) and not larder.days_of_food(game),
        fresh=larder.fresh_meals(game, game.clock.day),
        campers=campers,
        watches={WATCHES[watch]: listed(each.title for each in awake) for watch, awake in order.items()},
        roamers=_roamers(game) if reader.gm else None,
    )


def _roamers(game: Game) -> Roamers:
    land = true_land(game)
    return Roamers(game.wilds, chance_in(game, land), habitat_of(game, land), HABITATS)
