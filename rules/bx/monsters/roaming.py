"""The base game's wilderness encounter tables."""

from functools import cache

from msgspec import Struct

from rules.bx.monsters.npc_parties import PARTIES, npc_party
from rules.bx.tables import stat_blocks
from rules.data_files import load
from rules.state.encounters import Troop
from rules.state.wilds import Habitat
from rules.table.system import Roaming
from rules.table.table import Table

_NOT_AT_SEA = ("basilisk", "salamander")
# Where the water settles which of a family is met.
_LOCAL = {
    ("termite", "lake"): "freshwater_termite",
    ("termite", "sea"): "saltwater_termite",
    ("termite", "swamp"): "swamp_termite",
}
# These have no list of animals of their own.
_GAME = {"city": "settled_animal", "swamp": "lake_animal", "sea": "lake_animal", "air": "grassland_animal"}


class Figures(Struct):
    habitats: dict[Habitat, list[str]]
    lists: dict[str, list[str]]
    families: dict[str, list[str]]


@cache
def figures() -> Figures:
    return load("bx/tables/wilderness.toml", Figures)


def roaming(t: Table, habitat: Habitat, *, quarry: bool) -> Roaming:
    working: list[str] = []

    def one_of(choices: list[str], label: str) -> str:
        if not choices[1:]:
            return choices[0]
        roll = t.roll(f"1d{len(choices)}", secret=True)
        working.append(f"{label.replace('_', ' ').capitalize()} {roll.working}")
        return choices[roll.total - 1]

    name = _GAME.get(habitat, f"{habitat}_animal") if quarry else one_of(figures().habitats[habitat], habitat)
    key = ""
    while not key or (habitat == "sea" and key in _NOT_AT_SEA):
        key = one_of(figures().lists[name], name)
    if key in PARTIES:
        return npc_party(t, key, working, afloat=habitat == "sea")
    stats = stat_blocks()[_LOCAL.get((key, habitat)) or one_of(figures().families.get(key, [key]), key)]
    number = t.roll(stats.lair or stats.appearing, secret=True)
    troop = Troop(id=stats.key, sheet=stats, name=stats.name, count=str(number.total), side="", monster=stats.key)
    return Roaming(f"{stats.name} ×{number.total}", "", (troop,), [*working, f"Number {number}"])
