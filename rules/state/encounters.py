"""Fights that the GM has saved for later."""

from msgspec import Struct


class Encounter(Struct, frozen=True):
    id: str
