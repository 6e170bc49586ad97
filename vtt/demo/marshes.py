"""The country around the Drowned Chandlery, and what the party has heard there."""

from rules.grid.hexes import hex_at
from rules.state.regions import Terrain
from rules.travel.importing import ImportRegion, Site

_DRAWING = """
mmmhhffffffg
mmhhhfffffgg
mhhffffgggg~
hhfffggccgg~
hffssgcccg~~
ffsssggcg~~~
fsssssgg~~~~
ffssosg~~~~~
"""
_TERRAINS: dict[str, Terrain] = {
    "m": "mountains",
    "h": "hills",
    "f": "forest",
    "g": "grassland",
    "c": "settled",
    "s": "swamp",
    "o": "lake",
    "~": "sea",
}
CHANDLERY, TOWN = hex_at(5, 5), hex_at(8, 5)
_VILLAGE = hex_at(10, 2)
_SITES = (
    Site(CHANDLERY, "The Chandlery", "ruin"),
    Site(TOWN, "Wickham Staithe", "town", notes="Wenna waits at the sign of the Three Wicks."),
    Site(_VILLAGE, "Bee Hithe", "village"),
    Site(hex_at(3, 2), "The Snuffed Tower", "tower", hidden=True, notes="The goblins carry their candles here."),
)

PLEA = """My father went down to the vats nine days ago. The water has risen a step each night since.

**200 gold** for Osric the chandler, or for word of him. Bring your own light: ours will not stay lit.

*Wenna, at the sign of the Three Wicks*"""
QUEST = """[[Wenna]] will pay **200 gold** for her father, or for word of him.

- He went down to the vats nine days ago.
- The footprints on the stair were too small to be his.
- Whatever we find, we sell in Wickham Staithe."""
WENNA = "The chandler's daughter. She keeps the shop in Wickham Staithe, and asked us to [[Find Osric|find him]]."
POST = """Maud lifts the torch. *"Osric? Your daughter sent us."*

She listens for an answer: [[1d6]]{Listen}"""


def region() -> ImportRegion:
    terrain: dict[Terrain, list[int]] = {}
    for row, signs in enumerate(_DRAWING.split(), 1):
        for column, sign in enumerate(signs, 1):
            terrain.setdefault(_TERRAINS[sign], []).append(hex_at(column, row))
    return ImportRegion(
        "The Tallow Marshes",
        terrain,
        miles=3,
        sites=list(_SITES),
        roads=[[CHANDLERY, TOWN, _VILLAGE]],
        rivers=[[hex_at(2, 2), hex_at(4, 4), hex_at(4, 6), hex_at(5, 8)]],
    )


def known_hexes() -> list[int]:
    """The party has come from the coast, and knows nothing of the hills."""
    return [hex_at(column, row) for column in range(4, 13) for row in range(1, 9)]
