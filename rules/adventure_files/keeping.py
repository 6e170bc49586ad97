"""Saving an adventure that was read, or updating one from a revised file, in one step."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.adventure_files.revisions import digest, digests_of, paired, rooms_read
from rules.adventure_files.rooms import FEATURES, FIELDS, Furnisher, LongText, Pictures, Room, written_in
from rules.bx.monsters.own_monsters import SaveMonster
from rules.bx.prep.save_paste import naming
from rules.exploration.adventures import adventure_named, new_adventure, places_of
from rules.exploration.places import MOST_PLACES, amend, new_place
from rules.log import GM_ONLY
from rules.maps.joining import join_namesakes
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from rules.state.adventures import Adventure, Original
from rules.state.crawl import Place
from rules.table.command import Command, Id, Name, Words
from rules.table.table import Table
from rules.table.wording import counted, listed
from rules.travel.hex_keys import join_unasked

MOST_ENTRIES = 500
_QUOTED = {"aloud": "the text to read aloud", "secret_doors": "the secret doors"}
_MOST_NAMED = 12


class _Labelled(Struct, kw_only=True):
    label: Words  # what rooms call it, as two monsters may share a name
    read: Id = ""  # a digest of it before any correction


class OwnMonster(_Labelled, kw_only=True):
    save: SaveMonster


class OwnTable(_Labelled, kw_only=True):
    save: SaveTable


class KeepAdventure(Command):
    """Save an adventure's rooms as places, with its monsters and tables.

    With `adventure`, that one is updated: what the GM has edited and what has been played stay as they are.
    """

    name: Name
    rooms: Annotated[list[Room], Meta(max_length=MOST_PLACES)] = []
    notes: LongText = ""
    pictures: Pictures = []
    monsters: Annotated[list[OwnMonster], Meta(max_length=MOST_ENTRIES)] = []
    tables: Annotated[list[OwnTable], Meta(max_length=MOST_ENTRIES)] = []
    left_out: Annotated[list[Words], Meta(max_length=MOST_ENTRIES)] = []  # monsters that rooms may name in vain
    adventure: Id = ""

    def run(self, t: Table) -> None:
        if not self.rooms:
            raise Refusal("An adventure needs a place. Split one off from the text.")
        if self.monsters and t.book.choice("game") != SaveMonster.game:
            raise Refusal("B/X monsters do not fit this campaign's game.")
        adventure = adventure_named(t, self.adventure) if self.adventure else new_adventure(t, self.name)
        _Keeper(t, self, adventure).keep()


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])


class _Keeper:
    """A first saving is the update of an empty adventure."""

    def __init__(self, t: Table, command: KeepAdventure, adventure: Adventure) -> None:
        self.t, self.command, self.adventure = t, command, adventure
        self.originals = dict(adventure.originals)
        self.entries_by_label = {each.read.get("label"): key for key, each in self.originals.items()}
        self.added, self.changed, self.disputed, self.dropped, self.spared = (list[str]() for _ in range(5))

    def keep(self) -> None:
        t, command = self.t, self.command
        entries = {("table", each.label.casefold()): self.shelve("table", each) for each in command.tables}
        entries |= {("monster", each.label.casefold()): self.shelve("monster", each) for each in command.monsters}
        furnisher, earlier = Furnisher(t, entries, command.left_out), rooms_read(self.adventure)
        pairs = paired(earlier, [digests_of(room) | room.read for room in command.rooms])
        in_file = []
        for at, room in enumerate(command.rooms):
            # A place that the GM has forgotten stays forgotten.
            if at not in pairs or pairs[at] in t.game.places:
                with naming(room.heading):
                    in_file.append(self.furnish(furnisher, room, t.game.places.get(pairs.get(at, ""))))
        for key in sorted(earlier.keys() - pairs.values()):
            self.let_go(key)
        self.put_in_order(in_file, set(pairs.values()))
        tables = [key for (kind, _), key in entries.items() if kind == "table"]
        whole = self.with_own_notes(
            replace(self.adventure, tables=(*dict.fromkeys([*self.adventure.tables, *tables]),))
        )
        t.game.adventures[whole.id] = replace(whole, originals=self.originals)
        self.report()
        if not command.adventure:
            join_namesakes(t, whole)
        join_unasked(t, [whole], list(t.game.regions.values()))

    def shelve(self, kind: str, entry: OwnMonster | OwnTable) -> str:
        t, read = self.t, {"label": digest([kind, entry.label]), "whole": entry.read or digest(entry.save)}
        old = t.game.library.get(self.entries_by_label.get(read["label"], ""))
        if old:
            original = self.originals[old.id]
            if original.read == read:
                return old.id
            if original.saved.get("whole") != digest(old):
                self.disputed.append(old.name)
                self.originals[old.id] = Original(read, original.saved)
                return old.id
            self.changed.append(old.name)
        save = replace(entry.save, entry=old.id if old else "")
        if isinstance(save, SaveMonster) and save.depth is None:
            save.depth = 0  # or one adventure's villain would wander every dungeon
        with naming(entry.label):
            said = len(t.entries)
            save.run(t)
        # One line tells of the whole adventure.
        saved = t.game.library[t.entries[-1].about]
        del t.entries[said:]
        self.originals[saved.id] = Original(read, {"whole": digest(saved)})
        return saved.id

    def furnish(self, furnisher: Furnisher, room: Room, old: Place | None) -> str:
        t, written = self.t, digests_of(room)
        place = old or amend(t, new_place(t, room.name), adventure=self.adventure.id)
        was, read = self.originals.get(place.id, Original({}, {})), written | room.read
        saved, remarks = dict(was.saved), []
        for field in FIELDS:
            if read[field] == written[field] == was.read.get(field):
                continue
            value, now = furnisher.stored(room, field, place), written_in(place, field)
            if not old or value == now or digest(now) == was.saved.get(field):
                place = self.with_field(place, field, value)
                # A correction in the preview is an edit like any other.
                saved[field] = digest(written_in(place, field)) if read[field] == written[field] else ""
            else:
                remarks.append(self.remark(room, field))
        if remarks:
            is_unedited = digest(place.notes) == saved.get("notes")
            place = replace(place, notes="\n\n".join(filter(None, [place.notes, *remarks])))
            saved["notes"] = digest(place.notes) if is_unedited else ""
        if place != old:
            (self.disputed if remarks else self.changed if old else self.added).append(place.heading)
        t.game.places[place.id], self.originals[place.id] = place, Original(read, saved)
        return place.id

    def with_field(self, place: Place, field: str, value: Any) -> Place:
        if field not in FEATURES:
            return replace(place, **{field: value})
        marked = {key for chart in self.t.game.charts.values() for key in chart.marks}
        stay = [each for each in place.features if each.kind != field or (each.id in marked and each not in value)]
        return replace(place, features=(*stay, *value))

    def remark(self, room: Room, field: str) -> str:
        """Where the GM and the author have both been at work, the author's words go under the GM's."""
        words = "Others." if field == "pictures" else getattr(room, field) or "None."
        return f"**The revised file gives {_QUOTED.get(field, f'the {field}')} as:**\n\n{words}"

    def let_go(self, key: str) -> None:
        """A room that the file no longer has goes only if nothing has been done with it."""
        game, saved = self.t.game, self.originals.pop(key).saved
        if not (place := game.places.get(key)):
            return
        is_mapped = any(key in (*chart.rooms, *chart.pins, chart.passages) for chart in game.charts.values())
        is_played = place.visited or place.tries or place.memory or place.roused or key == game.crawl.place
        is_added_to = (
            place.picture or place.public_name or place.doors or {each.kind for each in place.features} - {*FEATURES}
        )
        is_edited = any(digest(written_in(place, field)) != saved.get(field) for field in FIELDS)
        if is_mapped or is_played or is_added_to or is_edited or place.adventure != self.adventure.id:
            self.spared.append(place.heading)
        else:
            self.dropped.append(game.places.pop(key).heading)

    def put_in_order(self, in_file: list[str], known: set[str]) -> None:
        """A new room follows the one before it in the file. The rest keep the order that the GM gave them."""
        places = places_of(self.t.game, self.adventure.id)
        order, new = [each.id for each in places], set(in_file) - known
        order = [key for key in order if key not in new]
        for before, key in zip(["", *in_file], in_file, strict=False):
            if key in new:
                order.insert(order.index(before) + 1 if before in order else 0, key)
        for key, slot in zip(order, places, strict=True):
            amend(self.t, self.t.game.places[key], order=slot.order)

    def with_own_notes(self, adventure: Adventure) -> Adventure:
        notes, pictures = self.command.notes, tuple(self.command.pictures)
        was, read = self.originals.get(adventure.id), {"notes": digest(notes), "pictures": digest(pictures)}
        if was and was.read == read:
            return adventure
        saved = {"notes": read["notes"]}
        if adventure.notes and digest(adventure.notes) != (was and was.saved.get("notes")):
            have = set(adventure.notes.split("\n\n"))
            news = [each for each in notes.split("\n\n") if each not in have]
            notes, saved = "\n\n".join([adventure.notes, *["**The revised file also has:**"] * bool(news), *news]), {}
            pictures = (*dict.fromkeys([*adventure.pictures, *pictures]),)
        self.changed.append("its notes")
        self.originals[adventure.id] = Original(read, saved)
        return replace(adventure, notes=notes, pictures=pictures)

    def report(self) -> None:
        command = self.command
        if command.adventure:
            lists = {
                "New": self.added,
                "Changed": self.changed,
                "Changed in the file, but kept as you have it": self.disputed,
                "Removed": self.dropped,
                "No longer in the file, but kept": self.spared,
            }
            news = [f"{label}: {_some(names)}." for label, names in lists.items() if names]
            text = " ".join([f"{self.adventure.name} is updated.", *(news or ["Nothing differs."])])
        else:
            parts = {"place": len(command.rooms), "monster": len(command.monsters), "table": len(command.tables)}
            text = f"{command.name} is saved: {listed(counted(some, noun) for noun, some in parts.items() if some)}."
        self.t.say(text, kind="edit", to=GM_ONLY).about = self.adventure.id
