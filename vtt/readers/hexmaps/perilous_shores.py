"""The JSON that Watabou's Perilous Shores exports."""

from msgspec import Struct

from rules.grid.hexes import Layout, hex_at
from rules.refusal import Refusal
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.hexmaps.words import symbol_of, terrain_of
from vtt.readers.json_file import decode
from vtt.readers.text import quoted

_LAYOUTS: dict[str, Layout] = {
    "even-q": "even_columns",
    "odd-q": "odd_columns",
    "even-r": "even_rows",
    "odd-r": "odd_rows",
}


class _Site(Struct):
    name: str = ""
    type: str = ""
    info: str | None = None
    link: str | None = None


class _Hex(Struct):
    q: int  # the column and row, and not axial coordinates
    r: int
    terrain: str | None = None
    town: _Site | None = None
    danger: _Site | None = None


class _River(Struct):
    channel: list[str] = []


class _Feature(Struct):
    name: str = ""
    hexes: list[str] = []


class _File(Struct):
    hexes: dict[str, _Hex]
    layout: str
    name: str = ""
    roads: dict[str, list[str]] = {}
    rivers: dict[str, _River] = {}
    features: list[_Feature] = []


def read(data: bytes) -> HexMap:
    file = decode(data, _File, "Perilous Shores")
    if file.layout not in _LAYOUTS:
        raise Refusal(f"That Perilous Shores map has the layout {quoted(file.layout)}. Export it with plain hexes.")
    found = HexMap(program="Perilous Shores", name=file.name, layout=_LAYOUTS[file.layout])
    for each in file.hexes.values():
        word = each.terrain or ("town" if each.town else "open land")
        here = found.add(each.q, each.r, word, terrain_of(word))
        for site in filter(None, (each.town, each.danger)):
            here.symbol = here.symbol or ((symbol_of(site.type) or "town") if site is each.town else "dungeon")
            here.name(site.name)
            here.note(f"{site.info or ''}\n{site.link or ''}")
    at = {key: hex_at(each.q, each.r) for key, each in file.hexes.items()}
    found.ways += [("roads", [at[key] for key in road if key in at]) for road in file.roads.values()]
    found.ways += [("rivers", _bank(river.channel, at)) for river in file.rivers.values()]
    for feature in file.features:
        within = [found.hexes[at[key]] for key in feature.hexes if key in at]
        free = [each for each in within if not each.label]
        if free and all(each.label != feature.name for each in within):
            free[len(free) // 2].name(feature.name)
    return found


def _bank(channel: list[str], at: dict[str, int]) -> list[int]:
    """Its rivers run between hexes and ours through them, so one bank is followed."""
    along: list[int] = []
    for edge in channel:
        banks = [at[key] for key in edge.split(":") if key in at]
        if not along or along[-1] not in banks:
            along += banks[:1]
    return along
