"""Putting entries in the library and finding them again."""

from typing import TypeVar

from rules.log import GM_ONLY, Entry
from rules.refusal import Refusal
from rules.state.library import Prepared
from rules.table.command import Command, Id
from rules.table.table import Table

MOST_ENTRIES = 5_000
LONGEST_NAME, LONGEST_NOTE = 60, 10_000
_GONE = "That is no longer in the library."
Kind = TypeVar("Kind", bound=Prepared)


def entry_of(t: Table, entry_id: str, kind: type[Kind]) -> Kind:
    entry = t.game.library.get(entry_id)
    if not isinstance(entry, kind):
        raise Refusal(_GONE)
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


def note_saved(t: Table, entry: Prepared, *remarks: str) -> Entry:
    line = t.say(" ".join([f"{entry.name} is saved in the library.", *remarks]), kind="edit", to=GM_ONLY)
    # The form that saved it goes on to whatever its answer is about.
    line.about = entry.id
    return line


class DropEntry(Command):
    """Delete something from the library. What it has already brought to the table stays."""

    entry: Id

    def run(self, t: Table) -> None:
        entry = t.game.library.pop(self.entry, None)
        if not entry:
            raise Refusal(_GONE)
        for place in t.game.places.values():
            if entry.id in (place.table, *(band.monster for band in place.monsters)):
                raise Refusal(f"{place.name} uses {entry.name}. Take it out of that place first.")
        if t.game.watch.table == entry.id:
            t.game.watch.table = ""
        t.say(f"{entry.name} is deleted from the library.", kind="edit", to=GM_ONLY)
