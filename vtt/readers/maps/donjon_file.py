"""The shape of donjon's JSON."""

from typing import Annotated

from msgspec import Meta, Struct, field

Mask = Annotated[int, Meta(ge=0)]
Text = str | float | list[str] | None


class Bits(Struct):
    room: Mask = 2
    corridor: Mask = 4
    room_id: Mask = 0xFFC0
    arch: Mask = 1 << 16
    door: Mask = 1 << 17
    locked: Mask = 1 << 18
    trapped: Mask = 1 << 19
    secret: Mask = 1 << 20
    portcullis: Mask = 1 << 21
    stair_down: Mask = 1 << 22
    stair_up: Mask = 1 << 23


class Mark(Struct):
    col: int
    row: int


class Door(Mark):
    desc: str | None = None
    trap: str | None = None
    secret: str | None = None


class Contents(Struct):
    summary: str | None = None
    detail: dict[str, Text] | None = None


class Room(Struct):
    id: int
    shape: str | None = None
    doors: dict[str, list[Door]] | None = None
    contents: Contents | None = None


class Feature(Struct):
    detail: str = ""
    summary: str = ""
    marks: list[Mark] = []


class Settings(Struct):
    name: str | None = None
    bleed: int = 0


class File(Struct):
    cells: list[list[int]]
    cell_bit: Bits = field(default_factory=Bits)
    settings: Settings = field(default_factory=Settings)
    rooms: list[Room | None] = []
    egress: list[Mark] | None = None
    corridor_features: dict[str, Feature] | None = None
    details: dict[str, Text] | None = None
    wandering_monsters: dict[str, str] | None = None
