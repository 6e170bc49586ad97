"""A part of the table's page that is sent again by itself when it changes."""

from typing import Any

from msgspec import Struct


class Panel(Struct, frozen=True):
    """Its template's root element has this id, and sees nothing but the context and the rendered children."""

    id: str
    template: str
    context: dict[str, Any]
    children: tuple["Panel", ...] = ()
