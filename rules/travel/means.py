"""What the party travels by, and so where it can go. It follows from its beasts, carts and boats."""

from typing import NamedTuple

from rules.gear.carriers import carriers, is_along, kind_of
from rules.state.game import Game
from rules.state.journey import Conveyance
from rules.state.regions import WATER, Terrain

NO_WAY_FOR_WHEELS: tuple[Terrain, ...] = ("desert", "forest", "jungle", "mountains", "swamp")


class Means(NamedTuple):
    by: Conveyance
    afloat: bool = False  # in boats of its own, which set its pace and so must stay on the water
    wheeled: bool = False
    on_camels: bool = False

    def may_enter(self, terrain: Terrain) -> bool:
        """Where there is no road."""
        return self.by != "land" or not (terrain in WATER or (self.wheeled and terrain in NO_WAY_FOR_WHEELS))

    @property
    def why_barred(self) -> str:
        if self.afloat:
            return "No river or open water leads there. Moor the boat, under The haul, to go on foot."
        if self.wheeled:
            return "Water or rough country bars the way. A cart needs a road: under The haul, it can be left to wait."
        return "Water bars the way there. The party needs a boat."


def means_of(game: Game) -> Means:
    """The GM's word comes first: a boat or wings that they give, or miles of their own."""
    journey = game.journey
    along = [each for each in carriers(game) if is_along(game, each)]
    if journey.by != "land" or not along:
        return Means(journey.by)
    kinds, is_bound = [kind_of(each) for each in along], not journey.own_miles
    if any(kind.sort == "boat" for kind in kinds):
        return Means("water", afloat=is_bound)
    party = {each.id for each in game.party()}
    team = sum(kind_of(each).pull for each in along if kind_of(each).sort == "beast" and each.rider not in party)
    return Means(
        "land",
        wheeled=is_bound and any(kind.sort == "vehicle" and kind.pull <= team for kind in kinds),
        on_camels=all(each.kind == "camel" for each in along) and party <= {each.rider for each in along},
    )
