"""What a campaign's archive holds: a zip of a manifest, a JSON Lines file for each table, and pictures."""

from typing import Any, Literal, NamedTuple

from django.db import models
from msgspec import Struct

from vtt.models import Character, JournalVersion, LogEntry, Picture, Seat, Step, Thing, Tile

MANIFEST = "campaign.json"


class Manifest(Struct):
    rushlight: Literal["campaign"]
    format: int
    name: str
    rows: dict[str, int]  # how many each file has, so that a missing one shows
    exporter: str  # the GM's seat whose whispers it holds, if any


class Part(NamedTuple):
    file: str
    model: type[models.Model]
    only: tuple[str, ...] = ()
    picture: str = ""  # the column that holds one
    optional: bool = False  # older archives lack it

    @property
    def fields(self) -> list["models.Field[Any, Any]"]:
        """Any column that the model gains is copied too, unless the part lists its own."""
        every = [each for each in self.model._meta.concrete_fields if not each.auto_created and each.name != "campaign"]
        return [each for each in every if each.name in self.only or not self.only]

    @property
    def columns(self) -> list[str]:
        return [each.attname for each in self.fields]


# A seat's row holds its token and its account, so it gives up only what is listed.
SEATS = Part("seats.jsonl", Seat, only=("id", "name", "is_gm", "removed", "place"))
CHARACTERS = Part("characters.jsonl", Character)
THINGS = Part("things.jsonl", Thing)
STEPS = Part("steps.jsonl", Step, only=("seat", "key", "answer", "handle", "label", "record"))
LOG = Part("log.jsonl", LogEntry)
PICTURES = Part("pictures.jsonl", Picture, picture="webp")
TILES = Part("tiles.jsonl", Tile, picture="png")
JOURNAL = Part("journal-versions.jsonl", JournalVersion, optional=True)
PARTS = (SEATS, CHARACTERS, THINGS, STEPS, LOG, PICTURES, TILES, JOURNAL)
