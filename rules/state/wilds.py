"""Living off the land, and what roams it. All of it is frozen, so that a click copies none of it."""

from typing import Literal

from msgspec import Struct

from rules.state.encounters import Troop

# Each has an encounter table.
Habitat = Literal["grassland", "settled", "city", "forest", "hills", "desert", "jungle", "swamp", "lake", "sea", "air"]
Water = Literal["by_the_land", "at_hand", "none"]


class Provisions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The party's housekeeping. Players may know all of it."""

    due: int = 0  # the dawn by which it must next have eaten
    fresh: int = 0  # meals that were foraged or hunted
    fresh_until: int = 0  # the last day that they keep
    drunk: int = 0  # waterskins that are empty
    spring: int = 0  # the dawn until which magic gives water
    water: Water = "by_the_land"
    boarded: bool = False  # someone else feeds it
    forages: bool = True
    hungry: dict[str, int] = {}  # days, by character
    thirsty: dict[str, int] = {}
    watches: dict[str, int] = {}  # by character, where one was chosen; 0 sleeps through


class Sighting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A wilderness encounter, from its roll until it is fought, evaded or let go."""

    token: str
    title: str
    text: str = ""
    troops: tuple[Troop, ...] = ()
    watch: int = 0  # of the night; 0 by day
    quarry: bool = False
    stage: Literal["coming", "met", "pursuing", "fought"] = "coming"
    creatures: tuple[str, ...] = ()
    reserve: int = 0  # those that the table had no room for
    surprised: tuple[str, ...] = ()  # sides
    mood: str = ""
    cornered: bool = False  # the party has tried to get away, and was caught


class Wilds(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """For the GM alone."""

    checks: int = 1  # in a day
    chance: int | None = None  # in 6, in place of the terrain's
    tables: dict[Habitat, str] = {}  # the GM's own
    tonight: int = 0  # the watch in which something will come
    sightings: tuple[Sighting, ...] = ()
