"""Putting entries in the library and finding them again."""

from typing import TypeVar

from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.library import Prepared
from rules.table.table import Table

MOST_ENTRIES = 5_000
LONGEST_NAME, LONGEST_NOTE = 60, 10_000
Kind = TypeVar("Kind", bound=Prepared)


def entry_of(t: Table, entry_id: str, kind: type[Kind]) -> Kind:
    entry = t.game.library.get(entry_id)
    if not isinstance(entry, kind):
        raise Refusal("That is no longer in the library.")
    t.relied_on.add(f"library/{entry_id}")
    return entry


def id_for(t: Table, entry_id: str, kind: type[Kind]) -> str:
    """That of the entry being replaced, or a new one."""
    if entry_id:
        return entry_of(t, entry_id, kind).id
    if len(t.game.library) >= MOST_ENTRIES:
        raise Refusal(f"The library holds {MOST_ENTRIES:,} entries. Delete some first.")
    return t.token(secret=True)


def shelve(t: Table, entry: Kind) -> Kind:
    if not 1 <= len(entry.name.strip()) <= LONGEST_NAME:
        raise Refusal(f"Give it a name of up to {LONGEST_NAME} characters.")
    t.game.library[entry.id] = entry
    return entry


def check_note(note: str) -> None:
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"A note may be {LONGEST_NOTE:,} characters long.")


def note_saved(t: Table, entry: Prepared, *remarks: str) -> None:
    t.say(" ".join([f"{entry.name} is saved in the library.", *remarks]), kind="edit", to=GM_ONLY)
