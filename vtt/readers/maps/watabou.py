"""Watabou's One Page Dungeon: rectangles of floor, with a square for each door."""

import math
from collections import defaultdict
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

from rules.refusal import Refusal
from rules.state.charts import DoorKind
from rules.state.plan import PASSAGE, Plan, PlanDoor, PlanRoom, PlanStairs, Square
from vtt.readers.json_file import decode
from vtt.readers.maps.map_file import GENERATOR_FEET, MOST_SQUARES, MapFile, chamber, check_size, door_in, lines

Whole = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Length = Annotated[int, Meta(ge=1, le=1_000_000)]
Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
ENTRANCE, BARRED, STAIRS_DOWN = 3, 7, 8
OPENINGS = {0, 2, ENTRANCE, STAIRS_DOWN, 9}
# The kind, and whether it is locked.
DOORS: dict[int, tuple[DoorKind, bool]] = {
    1: ("door", False),
    4: ("portcullis", False),
    5: ("door", True),
    6: ("secret", False),
    BARRED: ("door", False),
}


class Spot(Struct):
    x: Number
    y: Number


class Rect(Struct):
    x: Whole
    y: Whole
    w: Length
    h: Length
    rotunda: bool = False


class Door(Struct):
    x: Whole
    y: Whole
    dir: Spot
    type: int = 1


class Note(Struct):
    text: str
    pos: Spot
    ref: str | int = ""


class File(Struct):
    rects: list[Rect]
    doors: list[Door] = []
    notes: list[Note] = []
    title: str | None = None
    story: str | None = None


def read(data: bytes) -> MapFile:
    file = decode(data, File, "Watabou")
    if not file.rects:
        raise Refusal("That map has no rooms.")
    left, top = min(rect.x for rect in file.rects), min(rect.y for rect in file.rects)
    columns, rows = max(r.x + r.w for r in file.rects) - left, max(r.y + r.h for r in file.rects) - top
    check_size(columns, rows)
    if max(sum(rect.w * rect.h for rect in file.rects), len(file.doors), len(file.notes)) > 2 * MOST_SQUARES:
        raise Refusal("That map has more rooms, doors or notes than its squares can hold.")
    doorways = {(door.x - left, door.y - top): door for door in file.doors}
    areas = [_squares(rect, left, top, doorways) for rect in file.rects]
    area_at = {square: index for index, area in enumerate(areas) for square in area}

    notes: dict[int | None, list[str]] = defaultdict(list)
    for note in file.notes:
        square = math.floor(note.pos.x) - left, math.floor(note.pos.y) - top
        notes[area_at.get(square)].append(f"{note.ref}. {note.text}" if note.ref else note.text)
    refs = [str(note.ref) for note in file.notes]
    doors: list[PlanDoor] = []
    stairs: list[PlanStairs] = []
    unknown = 0
    for square, door in doorways.items():
        if door.type in (ENTRANCE, STAIRS_DOWN) and square in area_at:
            stairs.append(PlanStairs(square, up=door.type == ENTRANCE))
        if door.type not in OPENINGS:
            unknown += door.type not in DOORS
            step = (int(math.copysign(1, door.dir.x)), 0) if door.dir.x else (0, int(math.copysign(1, door.dir.y)))
            if made := door_in(square, step, area_at, *DOORS.get(door.type, DOORS[1])):
                made.stuck, made.barred = made.kind == "portcullis", door.type == BARRED
                doors.append(made)

    # Rooms with no note are numbered after those of the file's own key.
    rooms, spare = [], count(max((int(ref) for ref in refs if ref.isdecimal() and len(ref) < 4), default=0) + 1)
    for index, (rect, area) in enumerate(zip(file.rects, areas, strict=True)):
        if min(rect.w, rect.h) > 1:
            text = lines(notes[index] or [f"Room {next(spare)}."])
            rooms.append(PlanRoom(chamber(area, "round" if rect.rotunda else ""), area, text))
        elif notes[index]:
            rooms.append(PlanRoom(PASSAGE, area, lines(notes[index])))
    ways_in = (square for square, door in doorways.items() if door.type == ENTRANCE and square in area_at)
    plan = Plan(
        name=file.title or "",
        columns=columns,
        rows=rows,
        feet=GENERATOR_FEET,
        floor=sorted(area_at),
        doors=doors,
        rooms=rooms,
        stairs=stairs,
        entrance=next(ways_in, None),
        notes=lines([file.story or "", *notes[None]]),
    )
    return MapFile(plan, None, 0, [f"Doors of an unknown type, read as plain doors: {unknown}."] if unknown else [])


def _squares(rect: Rect, left: int, top: int, doorways: dict[Square, Door]) -> list[Square]:
    left, top = rect.x - left, rect.y - top
    squares = [(x, y) for y in range(top, top + rect.h) for x in range(left, left + rect.w)]
    if not rect.rotunda:
        return squares
    # A round room loses its corners, but never the square that a door opens on.
    return [
        (x, y)
        for x, y in squares
        if math.hypot((x - left + 0.5) / rect.w - 0.5, (y - top + 0.5) / rect.h - 0.5) <= 0.5
        or any(beside in doorways for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
    ]
