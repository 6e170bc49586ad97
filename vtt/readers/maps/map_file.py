"""What every map reader returns, and the parts that they share."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from rules.refusal import Refusal
from rules.state.charts import DoorKind
from rules.state.plan import LONGEST_SIDE, PASSAGE, Border, Plan, PlanDoor, Square

GENERATOR_FEET = 10
MOST_SQUARES = LONGEST_SIDE**2


class MapFile(NamedTuple):
    plan: Plan
    picture: bytes | None
    pixels_per_square: float  # 0 for a format that has no picture
    warnings: list[str]


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > LONGEST_SIDE:
        raise Refusal(f"That map is {columns:,} by {rows:,} squares; a side may have {LONGEST_SIDE}.")
    if min(columns, rows) < 1:
        raise Refusal("That map has no squares.")


def door_in(square: Square, step: Square, floor: Container[Square], kind: DoorKind, locked: bool) -> PlanDoor | None:
    """A door that fills a square and is walked through along `step`; None if no floor adjoins it."""
    (x, y), (across, down) = square, step
    ends = [end for end in ((x - across, y - down), (x + across, y + down)) if end in floor]
    borders: list[Border] = [(min(square, end), max(square, end)) for end in ends]
    if square not in floor or not borders:
        return None
    return PlanDoor(x + 0.5, y + 0.5, borders if kind == "secret" else borders[:1], kind, locked)


def chamber(squares: list[Square], shape: str = "") -> str:
    """Players read it on walking in, when their torch may not yet show how large the room is."""
    if shape:
        return f"A {shape} chamber"
    across, down = (max(axis) - min(axis) + 1 for axis in zip(*squares, strict=True))
    return PASSAGE if min(across, down) == 1 else "A chamber"


def one_line(text: str) -> str:
    return " ".join(text.replace("\x00", " ").split())


def lines(parts: Iterable[str]) -> str:
    return "\n".join(filter(None, map(one_line, parts)))
