"""What is found in an adventure."""

from msgspec import Struct, field

from vtt.readers.adventures.contents import Contents, FoundTable
from vtt.readers.findings import Findings


class FoundPlace(Struct, kw_only=True):
    key: str | None = None  # as printed, without "Room" or punctuation
    name: str = ""
    level: str = ""  # the heading that it stands under
    aloud: str = ""
    notes: str = ""  # Markdown
    pictures: list[str] = []  # as the text names them
    contents: Contents = field(default_factory=Contents)
    # Its text is `source[start:end]`, in whole lines. Each place ends where the next begins.
    start: int = 0
    end: int = 0


class Adventure(Struct, kw_only=True):
    name: str
    source: str
    before: str = ""  # Markdown, from the start to the first place
    after: str = ""  # and from the last place to the end
    places: list[FoundPlace] = []
    tables: list[FoundTable] = []
    warnings: list[str] = []


class AdventureFindings(Findings, kw_only=True):
    """Its monsters and tables are within the adventure."""

    adventure: Adventure
    pictures: dict[str, bytes] = {}
