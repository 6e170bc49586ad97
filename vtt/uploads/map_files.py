"""From an uploaded file to the command that makes its map, with any picture stored as tiles."""

import time
from math import ceil
from pathlib import Path, PureWindowsPath
from typing import IO

from django.db.models import Q

from rules.grid.cells import Shape
from rules.maps.aligning import LARGEST_CELL
from rules.maps.importing import ImportMap, Scan
from rules.refusal import Refusal
from rules.state.game import Game
from vtt.chance import new_id
from vtt.models import Step, Tile
from vtt.readers.maps.map_file import one_line
from vtt.readers.maps.reading import LARGEST_BYTES
from vtt.storage import bulk
from vtt.uploads import limits, reading, tiles, worker

USUAL_ACROSS = 30
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".svg")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
_IN_FLIGHT_SECONDS = 3_600


def new_picture_id() -> str:
    """It begins with the time, which spares it from a sweep until its command has come."""
    return f"{int(time.time()):x}-{new_id()}"


def store(campaign: str, file: Path) -> tuple[str, tiles.Cut]:
    cut = worker.FOR_UPLOADS.run(tiles.cut, file)
    limits.check_room(campaign, sum(tile.stat().st_size for tile in cut.tiles.values()))
    picture = new_picture_id()
    rows = ({"column": column, "row": row, "png": tile.read_bytes()} for (column, row), tile in cut.tiles.items())
    try:
        bulk.insert(Tile, rows, campaign_id=campaign, picture=picture)
    except BaseException:
        discard(campaign, picture)
        raise
    return picture, cut


def discard(campaign: str, picture: str) -> None:
    bulk.delete(Tile.objects.filter(campaign_id=campaign, picture=picture), at_once=10)


def sweep(campaign: str, game: Game) -> None:
    """Delete the pictures of maps that were thrown away too long ago to undo."""
    in_use = {chart.backdrop.picture for chart in game.charts.values() if chart.backdrop}
    in_use |= {region.underlay.picture for region in game.regions.values() if region.underlay}
    lately = f"{int(time.time()) - _IN_FLIGHT_SECONDS:x}"
    stored = Tile.objects.filter(campaign_id=campaign).values_list("picture", flat=True).distinct()
    for picture in set(stored) - in_use:
        kept = Q(record__contains=picture) | Q(redo__contains=picture)
        if picture < lately and not Step.objects.filter(kept, campaign_id=campaign).exists():
            discard(campaign, picture)


def _cell(found: reading.Drawn, cut: tiles.Cut) -> float:
    """People shrink the picture to make the file smaller, and leave its pixels to a square as they were."""
    stated, sides = (
        found.pixels_per_square / cut.shrunk,
        ((cut.width, found.plan.columns), (cut.height, found.plan.rows)),
    )
    if stated and any(ceil(round(pixels / stated, 1)) == squares for pixels, squares in sides):
        return stated
    found.warnings.append("The picture is not the size that the file states, so it is fitted to the map's squares.")
    return max(pixels / squares for pixels, squares in sides)


def take_in(
    campaign: str, upload: IO[bytes], name: str, shape: Shape, feet: int, across: float | None
) -> tuple[ImportMap, list[str]]:
    """The command, and what the GM should know of the file."""
    with worker.on_disk(upload, LARGEST_BYTES) as file:
        with file.open("rb") as opened:
            start = opened.read(1024)
        if not start:
            raise Refusal("That file is empty.")
        path = PureWindowsPath(name)
        if start.startswith(_SIGNATURES) or (path.suffix.lower() in _PICTURES and not start.lstrip().startswith(b"{")):
            picture, cut = store(campaign, file)
            cell = cut.width / across if across else min(max(cut.width, cut.height) / USUAL_ACROSS, LARGEST_CELL)
            title = one_line(path.stem.replace("_", " "))[:60] or "A map"
            advice = [] if across else ["The grid is a guess. Fit it to the picture with Draw, then Align."]
            return ImportMap(title, None, Scan(picture, cut.width, cut.height, cell), shape, feet), advice
        found, scan = worker.FOR_UPLOADS.run(reading.map_file, file, name), None
        if found.picture:
            picture, cut = store(campaign, found.picture)
            scan = Scan(picture, cut.width, cut.height, _cell(found, cut))
        return ImportMap(found.plan.name[:60], found.plan, scan), found.warnings
