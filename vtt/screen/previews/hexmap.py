"""A wilderness map that was read, as a form in which the GM settles what its words mean."""

from collections import Counter
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec import Struct

from rules.state.regions import TERRAINS, Terrain
from rules.table.wording import counted, listed
from rules.travel.importing import Site
from vtt.readers.hexmaps.found import HexMap

MOST_WORDS = 40
LEFT_OUT = "none"
TERRAIN_CHOICES = [*((each, each.capitalize()) for each in TERRAINS), (LEFT_OUT, "Leave these out")]


class AsRead(Struct):
    """What the page holds and sends back, since the server keeps nothing of a preview."""

    hexes: dict[str, list[int]]  # by their word's field
    sites: list[Site]
    roads: list[list[int]]
    rivers: list[list[int]]


class Word(NamedTuple):
    field: str
    label: str
    terrain: Terrain
    is_known: bool


class HexMapPreview(NamedTuple):
    found: HexMap
    summary: str
    words: list[Word]
    as_read: str


def _grouped(found: HexMap) -> dict[tuple[str, Terrain | None], list[int]]:
    """By word, with the unknown ones first. Past the commonest, those that mean the same are one group."""
    counts = Counter((each.word, each.terrain) for each in found.hexes.values())
    named = sorted(counts, key=lambda each: (bool(each[1]), -counts[each], each[0]))[:MOST_WORDS]
    groups: dict[tuple[str, Terrain | None], list[int]] = {each: [] for each in named}
    for at, each in found.hexes.items():
        word = each.word if (each.word, each.terrain) in groups else "Other words"
        groups.setdefault((word, each.terrain), []).append(at)
    return groups


def hexmap_preview(found: HexMap) -> HexMapPreview:
    words, hexes = [], {}
    for (word, terrain), group in _grouped(found).items():
        # Named by the word, so that a correction stays with it when the text is edited.
        field = f"{crc32(f'{word}/{terrain}'.encode()):x}"
        words.append(Word(field, f"{word or 'Blank'} ({len(group):,})", terrain or "clear", bool(terrain)))
        hexes[field] = group
    sites = [
        Site(at, each.label, each.symbol, each.hidden, each.notes)
        for at, each in found.hexes.items()
        if each.label or each.symbol or each.notes
    ]
    roads, rivers = ([along for way, along in found.ways if way == kind] for kind in ("roads", "rivers"))
    parts = [counted(len(found.hexes), "hex"), *[counted(len(sites), "site")] * bool(sites)]
    parts += ["roads"] * bool(roads) + ["rivers"] * bool(rivers)
    as_read = msgspec.json.encode(AsRead(hexes, sites, roads, rivers)).decode()
    return HexMapPreview(found, listed(parts), words, as_read)
