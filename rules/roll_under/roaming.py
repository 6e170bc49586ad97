"""Which of the 3d6 game's foes roam each kind of country."""

from rules.roll_under.foes import printed_foes
from rules.state.encounters import Troop
from rules.state.wilds import Habitat
from rules.table.system import Roaming
from rules.table.table import Table

_ROADS = ("footpad", "footpad", "hedge_poacher", "ditch_hound", "toll_keeper", "ash_knight")
_WATERS = ("footpad", "footpad", "gutter_rat", "lamp_moth", "well_wife", "well_wife")
_THICKETS = ("hedge_poacher", "hedge_poacher", "lamp_moth", "ditch_hound", "chalk_adder", "peat_ogre")
TABLES: dict[Habitat, tuple[str, ...]] = {
    "grassland": _ROADS,
    "settled": _ROADS,
    "city": ("gutter_rat", "gutter_rat", "footpad", "footpad", "ditch_hound", "toll_keeper"),
    "forest": _THICKETS,
    "jungle": _THICKETS,
    "hills": ("footpad", "ditch_hound", "toll_keeper", "chalk_adder", "peat_ogre", "barrow_wyrm"),
    "desert": ("footpad", "bone_gleaner", "bone_gleaner", "chalk_adder", "chalk_adder", "ash_knight"),
    "swamp": ("gutter_rat", "lamp_moth", "bone_gleaner", "well_wife", "peat_ogre", "peat_ogre"),
    "lake": _WATERS,
    "sea": _WATERS,
    "air": ("lamp_moth",) * 5 + ("barrow_wyrm",),
}
_GAME = ("gutter_rat", "gutter_rat", "chalk_adder", "ditch_hound", "ditch_hound", "ditch_hound")


def roaming(t: Table, habitat: Habitat, *, quarry: bool) -> Roaming:
    roll = t.roll("1d6", secret=True)
    key = (_GAME if quarry else TABLES[habitat])[roll.total - 1]
    foe = printed_foes()[key]
    number = t.roll(foe.appearing, secret=True)
    troop = Troop(id=key, sheet=foe, name=foe.name, count=str(number.total), side="", monster=key)
    working = [f"{habitat.capitalize()} {roll.working}", f"Number {number}"]
    return Roaming(f"{foe.name} ×{number.total}", foe.notes, (troop,), working)
