"""Worldographer's .wxx: gzip around XML. What is drawn on the hexes has a position, and no hex."""

import gzip
import io
import re
from itertools import groupby
from math import dist
from xml.etree.ElementTree import Element, fromstring

from bs4 import BeautifulSoup

from rules.grid.hexes import column_and_row, hex_at, in_columns
from rules.refusal import Refusal
from rules.state.regions import LAST_LINE
from rules.table.wording import counted
from vtt.readers.documents.opening import refusing_damage
from vtt.readers.hexmaps.found import FoundHex, HexMap
from vtt.readers.hexmaps.words import symbol_of, terrain_of, ways_of
from vtt.readers.text import decoded

GZIP = b"\x1f\x8b"
LARGEST_UNPACKED = 50 * 1024 * 1024
_HEX_SIZE, _STEP = 300, 225  # in drawing units: across a hex, and from one staggered line of them to the next


def read(data: bytes) -> HexMap:
    with refusing_damage():
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_UNPACKED + 1)
        if len(unpacked) > LARGEST_UNPACKED:
            raise Refusal(f"That file is too large: a Worldographer map may unpack to {LARGEST_UNPACKED >> 20} MB.")
        if b"<map" not in unpacked[:1024].replace(b"\0", b""):
            raise Refusal("That is a gzip file, but no Worldographer map. Unpack it, and bring in what it holds.")
        return _Reader(fromstring(decoded(unpacked))).read()


class _Reader:
    def __init__(self, root: Element) -> None:
        orientation = root.get("hexOrientation")
        if orientation not in ("COLUMNS", "ROWS"):
            raise Refusal("That Worldographer map is of squares. Export it as a picture, and bring that in under Maps.")
        self.root = root
        self.found = HexMap(program="Worldographer", layout="odd_columns" if orientation == "COLUMNS" else "odd_rows")
        self.level = next((each.get("viewLevel") for each in root.iterfind("tiles")), "WORLD")
        self.unplaced = 0

    def read(self) -> HexMap:
        self.read_tiles()
        for feature in self.root.iterfind("features/feature"):
            self.read_site(feature, feature.find("label"), feature.get("type", ""))
        for label in self.root.iterfind("labels/label"):
            self.read_site(label, label, "")
        self.read_notes()
        self.read_shapes()
        if self.unplaced:
            things = counted(self.unplaced, "marker")
            self.found.warnings.append(f"Left out: {things}, off the map or at another of its levels.")
        scale = "".join(each.get("scaleText", "") for each in self.root.iterfind("mapkey"))
        if miles := re.search(r"= ?([1-9]\d?) ?mi", scale, re.I):
            self.found.miles = int(miles[1])
        self.renumber()
        return self.found

    def read_tiles(self) -> None:
        pairs = self.root.findtext("terrainmap", "").strip().split("\t")
        names = dict(zip(pairs[1::2], pairs[::2], strict=False))
        # Each "tilerow" is a column.
        for column, tiles in enumerate(self.root.iterfind("tiles[1]/tilerow")):
            for row, line in enumerate((tiles.text or "").strip().splitlines()):
                word = names.get(line.split()[0], "").rpartition("/")[2]
                self.found.add(column, row, word, terrain_of(word))

    def hex_under(self, x: float, y: float) -> int | None:
        upright = in_columns(self.found.layout)
        across, along = (each - _HEX_SIZE / 2 for each in ((x, y) if upright else (y, x)))
        lines = (int(across // _STEP), int(across // _STEP) + 1)
        near = [(line, round(along / _HEX_SIZE - line % 2 / 2)) for line in lines]
        # The drawing's hexes are as tall as they are wide, so distances are taken with them made regular.
        here = (across / _STEP * 0.866, along / _HEX_SIZE)
        line, place = min(near, key=lambda each: dist(here, (each[0] * 0.866, each[1] + each[0] % 2 / 2)))
        if not (0 <= line <= LAST_LINE and 0 <= place <= LAST_LINE):
            return None
        return hex_at(line, place) if upright else hex_at(place, line)

    def site_at(self, level: str | None, x: str, y: str) -> FoundHex | None:
        at = self.hex_under(float(x), float(y)) if level == self.level else None
        site = None if at is None else self.found.hexes.get(at)
        self.unplaced += site is None
        return site

    def read_site(self, drawn: Element, label: Element | None, kind: str) -> None:
        where, name = drawn.find("location"), "" if label is None else "".join(label.itertext()).strip()
        if where is None or not (name or symbol_of(kind)):
            return
        if site := self.site_at(where.get("viewLevel"), where.get("x", "0"), where.get("y", "0")):
            site.symbol = site.symbol or symbol_of(kind) or ("landmark" if kind else "")
            site.hidden |= "true" in (drawn.get("isGMOnly"), label is not None and name and label.get("isGMOnly"))
            site.name(name)

    def read_notes(self) -> None:
        for note in self.root.iterfind("notes/note"):
            if site := self.site_at(note.get("viewLevel"), note.get("x", "0"), note.get("y", "0")):
                site.note(note.get("title", ""))
                site.note(BeautifulSoup(f"<p>{note.findtext('notetext', '')}", "html.parser").get_text("\n"))

    def read_shapes(self) -> None:
        untagged = 0
        for shape in self.root.iterfind("shapes/shape[@type='Path']"):
            ways = ways_of(shape.get("tags", ""))
            # A hex has no secret roads.
            if (
                not ways
                or shape.get("isGMOnly") == "true"
                or shape.get("currentShapeViewLevel", self.level) != self.level
            ):
                untagged += 1
                continue
            strokes: list[list[int | None]] = [[]]
            for point in shape.iterfind("p"):
                strokes += [[]] if point.get("type") == "m" else []
                strokes[-1].append(self.hex_under(float(point.get("x", 0)), float(point.get("y", 0))))
            for stroke in strokes:
                along = [at for at, _ in groupby(stroke) if at is not None]
                self.found.ways += [(ways[0], along)] * (len(along) > 1)
        if untagged:
            lines = counted(untagged, "line")
            self.found.warnings.append(f"Left out: {lines}, GM-only, at another level, or not tagged road or river.")

    def renumber(self) -> None:
        """To the numbers that are printed on it, so that its key matches."""
        numbering = self.root.find("gridandnumbering")
        if numbering is None:
            return
        across, down = (int(numbering.get(name, 0)) for name in ("numberFirstCol", "numberFirstRow"))
        if numbering.get("numberOrder") == "ROW_COL":
            self.found.warnings.append("Its hexes are printed with the row first. Here the column comes first.")
        found, shift = self.found, hex_at(across, down)
        if min(across, down) < 0 or any(max(column_and_row(at + shift)) > LAST_LINE for at in found.hexes):
            found.warnings.append("Its hexes are numbered here from 0000, and not as they are printed.")
            return
        found.hexes = {at + shift: each for at, each in found.hexes.items()}
        found.ways = [(way, [at + shift for at in along]) for way, along in found.ways]
        if in_columns(found.layout) and across % 2:
            found.layout = "even_columns"
        elif not in_columns(found.layout) and down % 2:
            found.layout = "even_rows"
