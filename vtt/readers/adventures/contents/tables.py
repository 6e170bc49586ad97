"""The random tables in an adventure."""

from vtt.readers.adventures.contents.found import FoundTable


def find_tables(text: str) -> list[FoundTable]:
    return []
