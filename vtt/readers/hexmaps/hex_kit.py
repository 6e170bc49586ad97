"""Hex Kit's .map: layers of tiles, which say what they are only by their pictures' names."""

import re

from msgspec import Struct

from rules.grid.hexes import Layout, hex_at
from rules.refusal import Refusal
from rules.travel.painting import Way
from rules.travel.regions import check_size
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.hexmaps.words import symbol_of, terrain_of, ways_of
from vtt.readers.json_file import decode

_LAYOUTS: dict[tuple[bool, bool], Layout] = {
    (True, False): "even_columns",
    (True, True): "odd_columns",
    (False, False): "even_rows",
    (False, True): "odd_rows",
}


class _Tile(Struct):
    source: str = ""


class _Layer(Struct):
    tiles: list[_Tile | None]
    visible: bool = True


class _Label(Struct):
    text: str = ""
    visible: bool = True


class _Info(Struct):
    label: _Label | None = None
    data: str | None = None


class _File(Struct, rename="camel"):
    width: int
    height: int
    layers: list[_Layer]
    info_layer: list[_Info | None] = []
    flat_top: bool = False
    top_staggered: bool = False


def _called(source: str) -> str:
    """ "Set:/Trees/Tree4.png" is "Trees/Tree". The set's own name counts only where it has no folders."""
    tile_set, _, path = source.partition(":")
    parts = [re.sub(r"[\W\d_]+", " ", part).strip() for part in re.split(r"[/\\]", path.rpartition(".")[0] or path)]
    return "/".join([*filter(None, parts)][-2:]) or tile_set


def read(data: bytes) -> HexMap:
    file = decode(data, _File, "Hex Kit")
    if min(file.width, file.height) < 1:
        raise Refusal("That Hex Kit map has no hexes.")
    check_size(file.width * file.height)
    found = HexMap(program="Hex Kit", layout=_LAYOUTS[file.flat_top, file.top_staggered])
    marked: dict[Way, list[int]] = {"roads": [], "rivers": []}
    layers = [layer.tiles for layer in reversed(file.layers) if layer.visible]
    for index in range(file.width * file.height):
        row, column = (part + 1 for part in divmod(index, file.width))
        tiles = [_called(tile.source) for tiles in layers if index < len(tiles) and (tile := tiles[index])]
        land = [each for each in tiles if not symbol_of(each) and not ways_of(each)] or tiles
        word = next((each for each in land if terrain_of(each)), land[0] if land else "")
        here = found.add(column, row, word, terrain_of(word.rpartition("/")[2]) or terrain_of(word))
        here.symbol = next(filter(None, map(symbol_of, tiles)), "")
        for way in {way for each in tiles for way in ways_of(each)}:
            marked[way].append(hex_at(column, row))
        if index < len(file.info_layer) and (info := file.info_layer[index]):
            here.note(info.data or "")
            if info.label and info.label.text:
                here.name(info.label.text)
                here.hidden = not info.label.visible
    for way, hexes in marked.items():
        found.join_neighbours(way, hexes)
    if found.ways:
        found.warnings.append("Hex Kit does not say where a road or river leads, so those that touch are joined.")
    return found
