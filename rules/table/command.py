"""The base of every command, and the field types that bound their input."""

import re
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta, Struct

from rules.table.barred import Barred

if TYPE_CHECKING:
    from rules.table.table import Table

Id = Annotated[str, Meta(max_length=80)]
Ids = Annotated[list[Id], Meta(max_length=100)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Words = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=10_000)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Count = Annotated[int, Meta(ge=1, le=9_999)]
Amount = Annotated[int, Meta(ge=0, le=100_000_000)]
Faces = Annotated[list[int], Meta(max_length=200)]
HitPoints = Annotated[int, Meta(ge=1, le=9_999)]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(
    Struct, tag_field="command", tag=_snake_case, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Something a seat asks for. Class and field names are the JSON API, so they are permanent."""

    # Closed by default: a command is the GM's until it says otherwise.
    for_players: ClassVar[bool] = False
    game: ClassVar[str] = ""  # the one game that it belongs to, if not both
    in_api: ClassVar[bool] = True

    overrule: bool = False
    faces: Faces = []
    # Real faces by the name of their roll. Given at all, even empty, it has the missing rolls asked for.
    real_dice: Annotated[dict[Words, Faces], Meta(max_length=2_000)] | None = None

    def check_allowed(self, t: "Table") -> None:
        """Refuse what the table does not allow just now.

        It comes before `run`. Screens ask it too, to bar a control, so it changes nothing and rolls nothing.
        """

    def run(self, t: "Table") -> None:
        raise NotImplementedError

    def given(self, *fields: str, **renamed: str) -> dict[str, Any]:
        """Those of its fields that were not left out. With `chart="map"`, its `map` comes under the name "chart"."""
        names = {field: field for field in fields} | renamed
        return {name: value for name, field in names.items() if (value := getattr(self, field)) is not None}

    def shelved(self) -> list[str]:
        """The keys of things that it needs and that may be out of play."""
        return []


def name_of(command: type[Command]) -> str:
    return str(command.__struct_config__.tag)


class Offer(Struct, omit_defaults=True):
    """A command that is ready to send: one button."""

    label: str
    command: Command
    hint: str = ""
    barred: Barred | None = None
