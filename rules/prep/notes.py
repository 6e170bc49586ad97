"""Notes in Markdown. One that is shown to players is a handout."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.log import EVERYONE, GM_ONLY, Audience
from rules.prep.shelf import entry_of, id_for, note_saved, shelve
from rules.refusal import Refusal
from rules.state.library import Note
from rules.table.command import Command, Id, Ids, Name
from rules.table.table import STALE, Table
from rules.table.wording import listed

RULE = "handouts"
MOST_PICTURES = 12
_PLACED = re.compile(r"(!\[[^\[\]]*\]\( *)(\d{1,2})((?: [^()]*)?\))")


class SaveNote(Command):
    """Add a note to the library, or rewrite `entry`. Whoever has been shown it sees the change."""

    name: Name
    text: Annotated[str, Meta(max_length=20_000)] = ""
    entry: Id = ""

    def run(self, t: Table) -> None:
        old = entry_of(t, self.entry, Note) if self.entry else Note(id_for(t, "", Note), self.name)
        note_saved(t, shelve(t, replace(old, name=self.name, text=self.text)))


class ShowNote(Command):
    """Say who may read a note: `everyone`, those in `seats`, or with neither, the GM alone."""

    entry: Id
    seats: Ids = []
    everyone: bool = False

    def run(self, t: Table) -> None:
        old = entry_of(t, self.entry, Note)
        players = {each.seat: each.name for each in t.people if not each.gm}
        if set(self.seats) - players.keys():
            raise Refusal("One of those players has left the table.")
        seats = () if self.everyone else tuple(seat for seat in players if seat in self.seats)
        note = shelve(t, replace(old, everyone=self.everyone, seats=seats))
        readers = "everyone" if note.everyone else listed(players[seat] for seat in seats) or "you alone"
        new = tuple(seat for seat in players if note.is_shown_to(seat) and not old.is_shown_to(seat))
        if not new:
            t.say(f"{note.name} can be read by {readers}.", kind="edit", to=GM_ONLY)
            return
        to = EVERYONE if note.everyone else Audience(gm=True, seats=new)
        line = t.say(f"A handout: {note.name}.", rule=RULE, to=to, secret=[f"Shown to {readers}"], story=note.everyone)
        line.aside, line.about = "" if note.everyone else "privately", note.id


class AddPicture(Command):
    """Add an uploaded picture to a note."""

    entry: Id
    picture: Id

    def run(self, t: Table) -> None:
        note = entry_of(t, self.entry, Note)
        if len(note.pictures) >= MOST_PICTURES:
            raise Refusal(f"A note holds {MOST_PICTURES} pictures.")
        shelve(t, replace(note, pictures=(*note.pictures, self.picture)))
        t.say(f"A picture is added to {note.name}.", kind="edit", to=GM_ONLY)


class DropPicture(Command):
    """Take a picture out of a note. The others stay where the text places them."""

    entry: Id
    picture: Id

    def run(self, t: Table) -> None:
        note = entry_of(t, self.entry, Note)
        if self.picture not in note.pictures:
            raise Refusal(STALE)
        kept = tuple(each for each in note.pictures if each != self.picture)
        numbered = dict(enumerate(note.pictures, 1))

        def renumbered(placed: re.Match[str]) -> str:
            picture = numbered.get(int(placed[2]))
            if picture in kept:
                return f"{placed[1]}{kept.index(picture) + 1}{placed[3]}"
            return "" if picture else placed[0]

        shelve(t, replace(note, pictures=kept, text=_PLACED.sub(renumbered, note.text)))
        t.say(f"A picture is taken out of {note.name}.", kind="edit", to=GM_ONLY)
