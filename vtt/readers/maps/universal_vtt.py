"""Universal VTT, as Dungeondraft and DungeonFog write it: a picture, wall segments, portals and lights."""

from base64 import b64decode
from itertools import pairwise
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from rules.refusal import Refusal
from rules.state.plan import BRIGHTEST, MOST_LAMPS, Border, Plan, PlanDoor, PlanLamp, Square
from vtt.readers.json_file import decode
from vtt.readers.maps.crossings import Point, crossed
from vtt.readers.maps.map_file import MapFile, check_size

MOST_SEGMENTS = 200_000
MOST_WALL_LENGTH = 1_000_000  # in squares; the work grows with it
Number = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Spot(Struct, frozen=True, gc=False):
    x: Number
    y: Number


class Resolution(Struct):
    map_size: Spot
    pixels_per_grid: Annotated[float, Meta(ge=0, le=1e6)] = 0
    map_origin: Spot = Spot(0, 0)


class Portal(Struct):
    bounds: Annotated[list[Spot], Meta(min_length=2)]
    closed: bool = True


class Light(Struct):
    position: Spot | None = None
    range: Number | None = None  # in squares
    intensity: Number | None = None


class File(Struct):
    resolution: Resolution
    line_of_sight: list[list[Spot]] | None = None
    objects_line_of_sight: list[list[Spot]] | None = None
    portals: list[Portal] | None = None
    lights: list[Light] | None = None
    image: str | None = None


def read(data: bytes) -> MapFile:
    file = decode(data, File, "Universal VTT")
    size, origin = file.resolution.map_size, file.resolution.map_origin
    columns, rows = ceil(round(size.x, 3)), ceil(round(size.y, 3))
    check_size(columns, rows)
    outlines, portals = (file.line_of_sight or []) + (file.objects_line_of_sight or []), file.portals or []
    _check_work(outlines + [portal.bounds for portal in portals], columns, rows)

    def shifted(spot: Spot) -> Point:
        return spot.x - origin.x, spot.y - origin.y

    walls: set[Border] = set()
    clipped = 0
    for outline in outlines:
        for start, end in pairwise(map(shifted, outline)):
            clipped += not (_is_inside(start, columns, rows) and _is_inside(end, columns, rows))
            walls.update(crossed(start, end, columns, rows))
    doors: list[PlanDoor] = []
    doorways: set[Border] = set()
    lost = outside = 0
    for portal in portals:
        start, end = shifted(portal.bounds[0]), shifted(portal.bounds[-1])
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if not (0 < x < columns and 0 < y < rows):
            outside += 1
            continue
        borders = set(crossed(start, end, columns, rows)) or set(crossed(*_widened(start, end), columns, rows))
        if borders := borders - doorways:
            doorways |= borders
            doors.append(PlanDoor(x, y, sorted(borders), open=not portal.closed))
        else:
            lost += 1
    picture = _picture(file.image or "")
    warnings = []
    if picture is None:
        warnings.append("The file holds no picture, so the map is drawn from its walls alone.")
    if not walls:
        warnings.append("The file has no walls inside the map, so none will block sight or movement.")
    if clipped:
        warnings.append(f"Walls that reach outside the picture are cut at its edge: {clipped:,}.")
    if outside:
        warnings.append(f"Doors outside the picture, or on its edge, are left out: {outside:,}.")
    if lost:
        warnings.append(f"Doors left out because they have no border between squares of their own: {lost}.")
    lamps = _lamps(file, columns, rows)
    if len(lamps) > MOST_LAMPS:
        warnings.append(f"A map holds {MOST_LAMPS} lights, so the faintest are left out: {len(lamps) - MOST_LAMPS:,}.")
    floor = [(column, row) for row in range(rows) for column in range(columns)]
    plan = Plan(name="", columns=columns, rows=rows, floor=floor, walls=sorted(walls - doorways), doors=doors)
    plan.lamps = lamps[:MOST_LAMPS]
    return MapFile(plan, picture, file.resolution.pixels_per_grid, warnings)


def _is_inside(point: Point, columns: int, rows: int) -> bool:
    """A wall along the edge often overhangs it a little."""
    return -0.5 <= point[0] <= columns + 0.5 and -0.5 <= point[1] <= rows + 0.5


def _lamps(file: File, columns: int, rows: int) -> list[PlanLamp]:
    """The brightest light of each square of the map, brightest first."""
    origin, radii = file.resolution.map_origin, dict[Square, int]()
    for light in file.lights or []:
        if light.position and light.range and light.range > 0 and light.intensity != 0:
            x, y = light.position.x - origin.x, light.position.y - origin.y
            if 0 <= x <= columns and 0 <= y <= rows:
                square = min(int(x), columns - 1), min(int(y), rows - 1)
                radii[square] = max(radii.get(square, 1), min(BRIGHTEST, round(light.range)))
    return sorted((PlanLamp(*each) for each in radii.items()), key=lambda lamp: -lamp.radius)


def _check_work(outlines: list[list[Spot]], columns: int, rows: int) -> None:
    if sum(max(1, len(outline) - 1) for outline in outlines) > MOST_SEGMENTS:
        raise Refusal(f"That map has too many walls: it may have {MOST_SEGMENTS:,} segments.")
    segments = (pair for outline in outlines for pair in pairwise(outline))
    if sum(min(abs(a.x - b.x), columns) + min(abs(a.y - b.y), rows) for a, b in segments) > MOST_WALL_LENGTH:
        raise Refusal(f"That map has too many walls: together they may run for {MOST_WALL_LENGTH:,} squares.")


def _widened(start: Point, end: Point) -> tuple[Point, Point]:
    """A narrow door can fall between two lines of centres; one a whole square wide cannot."""
    across, down = end[0] - start[0], end[1] - start[1]
    x, y, width = start[0] + across / 2, start[1] + down / 2, 2 * max(abs(across), abs(down)) or 1
    return (x - across / width, y - down / width), (x + across / width, y + down / width)


def _picture(text: str) -> bytes | None:
    """None where the file gives only a path."""
    try:
        picture = b64decode(text.partition(",")[2] if text.startswith("data:") else text + "==")
    except ValueError:
        return None
    return picture if picture.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF")) else None
