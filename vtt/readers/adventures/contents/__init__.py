"""What an adventure's rooms hold, and the tables that stand among them."""

from vtt.readers.adventures.contents.found import Contents, FoundBand, FoundTable
from vtt.readers.adventures.contents.room import read_contents
from vtt.readers.adventures.contents.tables import find_tables
from vtt.readers.adventures.contents.wanderers import wanderers_of

__all__ = ["Contents", "FoundBand", "FoundTable", "find_tables", "read_contents", "wanderers_of"]
