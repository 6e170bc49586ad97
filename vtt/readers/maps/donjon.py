"""donjon's random dungeons: a grid of bit masks, with the key beside it."""

import re
from collections import defaultdict

from rules.refusal import Refusal
from rules.state.charts import DoorKind
from rules.state.plan import PASSAGE, Plan, PlanDoor, PlanRoom, PlanStairs, PlanTrap, Square
from vtt.readers.json_file import decode
from vtt.readers.maps.donjon_file import Contents, Door, File, Text
from vtt.readers.maps.map_file import GENERATOR_FEET, MapFile, chamber, check_size, door_in, lines, one_line

SHAPES = {"circle": "round", "polygon": "many-sided"}
# Corridor traps are not flagged, and each edition words them in its own way.
TRAP = re.compile(r"to (find|disable)\b|\bDisable( Device)? DC|\bTrap:|^[\w -]{1,40} Trap\b(?!\")")
LONGEST_FEATURE = 1_000  # its text is repeated at every mark

Cells = dict[Square, int]


def read(data: bytes) -> MapFile:
    file = decode(data, File, "donjon")
    columns, rows = max(map(len, file.cells), default=0), len(file.cells)
    check_size(columns, rows)
    bits, bleed = file.cell_bit, file.settings.bleed
    doorway = bits.arch | bits.door | bits.locked | bits.trapped | bits.secret | bits.portcullis
    stairs = bits.stair_down | bits.stair_up
    walkable = bits.room | bits.corridor | doorway | stairs
    cells = {(x, y): cell for y, row in enumerate(file.cells) for x, cell in enumerate(row) if cell & walkable}
    if not cells:
        raise Refusal("That map has no floor.")
    doors, door_traps = _doors(file, cells)
    rooms, room_traps = _rooms(file, cells)
    passages, passage_traps = _passages(file, cells)
    ways_in = [square for square, cell in cells.items() if cell & bits.stair_up]
    ways_in += [(mark.col + bleed, mark.row + bleed) for mark in file.egress or []]
    wanderers = [f"{roll}. {monster}" for roll, monster in (file.wandering_monsters or {}).items()]
    plan = Plan(
        name=file.settings.name or "",
        columns=columns,
        rows=rows,
        feet=GENERATOR_FEET,
        floor=list(cells),
        doors=doors,
        rooms=rooms + passages,
        traps=door_traps + room_traps + passage_traps,
        stairs=[PlanStairs(at, bool(cell & bits.stair_up)) for at, cell in cells.items() if cell & stairs],
        entrance=next((square for square in ways_in if square in cells), None),
        notes=lines([*_labelled(file.details), "Wandering monsters:" if wanderers else "", *wanderers]),
    )
    return MapFile(plan, None, 0, [])


def _doors(file: File, cells: Cells) -> tuple[list[PlanDoor], list[PlanTrap]]:
    bits, bleed = file.cell_bit, file.settings.bleed
    listed = [door for room in file.rooms if room for side in (room.doors or {}).values() for door in side]
    described = {(door.col + bleed, door.row + bleed): door for door in listed}
    doors, traps = [], []
    for (x, y), cell in cells.items():
        if not cell & (bits.door | bits.locked | bits.trapped | bits.secret | bits.portcullis):
            continue
        door = described.get((x, y)) or Door(x, y)
        kind: DoorKind = "secret" if cell & bits.secret else "portcullis" if cell & bits.portcullis else "door"
        # A cell has one door bit, so a secret or trapped door's lock shows only in its description.
        words = (door.desc or "").lower()
        locked = bool(cell & bits.locked or re.search(r"\blocked", words))
        across, down = ((x - 1, y) in cells) + ((x + 1, y) in cells), ((x, y - 1) in cells) + ((x, y + 1) in cells)
        if made := door_in((x, y), (1, 0) if across > down else (0, 1), cells, kind, locked):
            # A portcullis has to be lifted, which is forcing it.
            made.stuck, made.barred = "stuck" in words or kind == "portcullis", "barred" in words
            doors.append(made)
        if door.trap or cell & bits.trapped:
            traps.append(PlanTrap((x, y), one_line(door.trap or "A trapped door"), on_door=True))
    return doors, traps


def _rooms(file: File, cells: Cells) -> tuple[list[PlanRoom], list[PlanTrap]]:
    mask = file.cell_bit.room_id
    areas: dict[int, list[Square]] = defaultdict(list)
    for square, cell in cells.items():
        if cell & file.cell_bit.room:
            areas[(cell & mask) // (mask & -mask or 1)].append(square)
    rooms, traps = [], []
    for room in file.rooms:
        if room is None or not (squares := areas.pop(room.id, None)):
            continue
        contents = room.contents or Contents()
        notes = [f"Room {room.id}.", *(_labelled(contents.detail) or [contents.summary or ""])]
        for side, doors in (room.doors or {}).items():
            for door in doors:
                notes.append(f"{side[:10].capitalize()}: {_joined([door.desc or 'A door', door.secret or ''])}")
        rooms.append(PlanRoom(chamber(squares, SHAPES.get(room.shape or "", "")), squares, lines(notes)))
        if trap := _joined((contents.detail or {}).get("trap")):
            # The file does not say where in the room it is.
            traps.append(PlanTrap(squares[len(squares) // 2], trap))
    return rooms, traps


def _passages(file: File, cells: Cells) -> tuple[list[PlanRoom], list[PlanTrap]]:
    notes: dict[Square, str] = {}
    traps: dict[Square, str] = {}
    for feature in (file.corridor_features or {}).values():
        text = one_line(feature.detail or feature.summary)[:LONGEST_FEATURE]
        found = traps if TRAP.search(text) else notes
        # Unlike doors and stairs, marks already count the bleed.
        found.update(((mark.col, mark.row), text) for mark in feature.marks if (mark.col, mark.row) in cells)
    return [PlanRoom(PASSAGE, [at], text) for at, text in notes.items()], [PlanTrap(*trap) for trap in traps.items()]


def _labelled(details: dict[str, Text] | None) -> list[str]:
    return [f"{key.replace('_', ' ').capitalize()}: {_joined(text)}" for key, text in (details or {}).items() if text]


def _joined(text: Text) -> str:
    parts = text if isinstance(text, list) else [str(text or "")]
    return "; ".join(one_line(part) for part in parts if part not in ("", "--"))
