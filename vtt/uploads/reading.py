"""A worker's jobs for files that may be as large as a map."""

from pathlib import Path
from typing import NamedTuple

from rules.state.plan import Plan
from vtt.readers import anything
from vtt.readers.findings import Findings
from vtt.readers.maps.reading import read_map


class Drawn(NamedTuple):
    plan: Plan
    picture: Path | None
    pixels_per_square: float
    warnings: list[str]


def map_file(path: Path, name: str) -> Drawn:
    """Its picture is written beside it."""
    found, picture = read_map(path.read_bytes(), name), path.with_name("picture")
    if found.picture:
        picture.write_bytes(found.picture)
    return Drawn(found.plan, picture if found.picture else None, found.pixels_per_square, found.warnings)


def pasted_file(path: Path, name: str, kind: anything.Kind) -> Findings | None:
    """None for a map."""
    try:
        return anything.read(path.read_bytes(), name, kind)
    except anything.IsAMap:
        return None
