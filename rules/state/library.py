"""What the GM has prepared and keeps at hand."""

from msgspec import Struct


class Prepared(Struct, frozen=True):
    id: str
