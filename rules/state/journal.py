"""The party's journal, which everyone at the table reads and writes. No step changes it, so undo leaves it alone."""

from typing import Literal

from msgspec import Struct

from rules.search_words import folded

PageKind = Literal["quest", "person", "place", "note"]
QuestStatus = Literal["open", "done", "failed"]


class JournalPage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One version of a page. A game holds the newest."""

    id: str
    version: int
    title: str
    kind: PageKind = "note"
    status: QuestStatus = "open"
    text: str = ""
    author: str = ""  # of this version
    at: str = ""  # in ISO 8601
    removed: bool = False
    former_titles: tuple[str, ...] = ()  # so that links outlast a renaming


Journal = dict[str, JournalPage]


def title_key(title: str) -> str:
    """Titles with the same key name the same page."""
    return " ".join(folded(title).split())


def by_title(journal: Journal) -> dict[str, JournalPage]:
    return {title_key(page.title): page for page in journal.values() if not page.removed}
