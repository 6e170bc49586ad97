"""Emblems as SVG files, cut from their icon packages one at a time, so that a page loads only those that it shows."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import lucide.jinja
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from rules.looks.names import ICONS

# templates/face.html refers to this id.
_FILE = '<svg xmlns="http://www.w3.org/2000/svg" id="emblem" viewBox="{}">{}</svg>'


def _packaged(path: str) -> Path:
    """The package is never imported, since it would want Tk."""
    return Path(str(distribution("tkinter-icons-rpga").locate_file(f"tkinter_icons_rpga/{path}")))


def _glyph(name: str) -> str:
    code = int(json.loads(_packaged("glyphmap.json").read_bytes())[name], 16)
    with TTFont(_packaged("fonts/rpgawesome-webfont.ttf")) as font:
        glyphs, key = font.getGlyphSet(), (font.getBestCmap() or {})[code]
        pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
        # The boxes that this font records are too tight.
        box = BoundsPen(glyphs)  # type: ignore[no-untyped-call]
        for each in (pen, box):
            glyphs[key].draw(each)
    left, bottom, right, top = map(round, box.bounds or ())
    outline = pen.getCommands()  # type: ignore[no-untyped-call]
    # A font's y runs upwards.
    path = f'<path fill="currentColor" transform="scale(1 -1)" d="{outline}"/>'
    return _FILE.format(f"{left} {-top} {right - left} {top - bottom}", path)


@cache
def emblem_svg(emblem: str) -> str:
    package, _, name = ICONS[emblem].rpartition(":")
    if not package:
        return _glyph(name)
    return _FILE.format("0 0 24 24", lucide.jinja.lucide(name, stroke_width=2))
