"""An adventure that was read, as the fields of the command that would keep it, each beside its source."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import unquote

import msgspec
from msgspec.structs import replace

from rules.adventure_files.revisions import Digests, digest, digests_of, paired, rooms_read
from rules.adventure_files.rooms import LONGEST_KEY, MOST_PICTURES, Room, band_line, monster_called
from rules.engine import system_of
from rules.exploration.places import MOST_BANDS, MOST_FEATURES
from rules.prep.naming import names_of
from rules.state.adventures import Adventure as StoredAdventure
from rules.table.wording import counted, listed
from rules.visibility import View
from vtt.readers.adventures.contents import FoundBand, FoundTable, wanderers_of
from vtt.readers.adventures.found import Adventure, FoundPlace
from vtt.readers.adventures.recutting import cuts_of
from vtt.readers.findings import LONGEST_NAME, Monster
from vtt.screen.previews.cards import Card, monster_card, table_card

_BOXES = {
    "aloud": "Read aloud",
    "monsters": "Monsters, a line each: 3 × Orc",
    "loot": "Treasure",
    "traps": "Traps, a line each",
    "secret_doors": "Secret doors, a line each",
    "notes": "Notes",
}
_PICTURE = re.compile(r"!\[([^\]\n]*)\]\(<?([^)>\n]+?)>?(?: \"[^\"\n]*\")?\)")


class Box(NamedTuple):
    name: str
    label: str
    text: str


class Matter(NamedTuple):
    text: str


class Passage(NamedTuple):
    line: int
    source: str
    fields: Room | Matter
    warnings: list[str]
    mark: str  # corrections go by it, so they last as long as its text does

    @property
    def can_split(self) -> bool:
        return isinstance(self.fields, Matter) or "\n" in self.source.strip()

    @property
    def read(self) -> str:
        return msgspec.json.encode(digests_of(self.fields) if isinstance(self.fields, Room) else {}).decode()

    @property
    def filled(self) -> list[Box]:
        return [Box(name, label, text) for name, label in _BOXES.items() if (text := getattr(self.fields, name))]

    @property
    def empty(self) -> list[Box]:
        return [Box(name, label, "") for name, label in _BOXES.items() if not getattr(self.fields, name)]


class Entry(NamedTuple):
    label: str
    card: Card
    fault: str  # why it could not be saved as it stands

    @property
    def read(self) -> str:
        return digest(self.card.fields)


class Earlier(NamedTuple):
    id: str
    name: str
    difference: str
    is_alike: bool


class AdventurePreview(NamedTuple):
    name: str
    summary: str
    warnings: list[str]
    before: Passage
    rooms: list[Passage]
    after: Passage
    pictures: list[str]  # those of the text around the key
    entries: list[Entry]
    table_choices: list[tuple[str, str]]
    earlier: Earlier | None
    cutting: str  # JSON, sent back to split or join


class _Library:
    """The adventure's own monsters and tables. Those with the same figures are one, however often they are printed."""

    def __init__(self, view: View, fault_of: Callable[[Card], str]) -> None:
        self.book, self.fault_of = view.book, fault_of
        self.bestiary = system_of(view.book).bestiary(view.library.entries if view.library else {})
        self.names, self.entries = names_of(self.bestiary), dict[str, Entry]()

    def add(self, card: Card) -> str:
        figures = {name: value for name, value in card.fields.items() if name not in ("appearing", "notes")}
        if (likeness := digest([card.kind, figures])) not in self.entries:
            name = str(card.fields["name"])
            namesakes = sum(
                str(each.card.fields["name"]).casefold() == name.casefold() for each in self.entries.values()
            )
            label = f"{name} #{namesakes + 1}" if namesakes else name
            self.entries[likeness] = Entry(label, card, self.fault_of(card))
        return self.entries[likeness].label

    def add_monster(self, sheet: Monster, name: str = "") -> str:
        if self.book.choice("game") != "bx":
            return ""
        if name:
            # How many there are, and their hit points, belong to the room.
            sheet = replace(sheet, name=name, count=None, hp=[] if sheet.hd else sheet.hp[:1])
        return self.add(monster_card(self.book, sheet))

    def line_for(self, band: FoundBand) -> str:
        if band.sheet and (label := self.add_monster(band.sheet, band.name)):
            each = band.sheet.hp * (band.count if len(band.sheet.hp) == 1 and isinstance(band.count, int) else 1)
            return band_line(label, band.count, each if len(each) <= 20 or len(band.sheet.hp) > 1 else ())
        if band.key in self.bestiary:
            return band_line(self.bestiary[band.key].name, band.count)
        own = (each.label for each in self.entries.values() if each.label.casefold() == band.name.casefold())
        known = self.bestiary.get(monster_called(self.names, band.name))
        name = next(own, known.name if known else "")
        return band_line(name, band.count) if name else ""


def _table_card(found: FoundTable) -> Card:
    card = table_card(found.table)
    printed = {"wanders": found.chance, "check_every": found.check_every}
    return Card(card.kind, {**card.fields, **{key: value for key, value in printed.items() if value}}, card.warnings)


def _numbered(text: str, stored: Mapping[str, str], pictures: list[str]) -> str:
    """`![](cellar.png)` becomes `![](1)`, and its id joins `pictures`."""

    def numbered(found: re.Match[str]) -> str:
        picture = stored.get(found[2]) or stored.get(unquote(found[2]))
        if picture and picture not in pictures and len(pictures) < MOST_PICTURES:
            pictures.append(picture)
        return f"![{found[1]}]({pictures.index(picture) + 1})" if picture in pictures else found[0]

    return _PICTURE.sub(numbered, text).strip()


def _one_each(texts: list[str]) -> str:
    return "\n".join(" ".join(each.split()) for each in texts[: MOST_FEATURES // 2])


def _room(place: FoundPlace, library: _Library, stored: Mapping[str, str], table: str) -> tuple[Room, list[str]]:
    contents, pictures = place.contents, list[str]()
    name, key = " ".join(place.name.split()), place.key or ""
    notes = _numbered(place.notes, stored, pictures)
    if len(name) > LONGEST_NAME and name not in notes:
        notes = f"{name}\n\n{notes}"
    lines = [(band, library.line_for(band)) for band in contents.monsters[:MOST_BANDS]]
    pictures += [each for each in dict.fromkeys(map(stored.get, place.pictures)) if each and each not in pictures]
    room = Room(
        key=key[:LONGEST_KEY],
        name=name[:LONGEST_NAME].strip() or (f"Area {key[:LONGEST_KEY]}" if key else "A place"),
        level=place.level[:LONGEST_NAME].strip(),
        aloud=place.aloud.strip(),
        notes=notes,
        monsters="\n".join(line for _, line in lines if line),
        loot=contents.loot[:10_000].strip(),
        traps=_one_each(contents.traps),
        secret_doors=_one_each([each[:200] for each in contents.secret_doors]),
        table=table,
        pictures=pictures[:MOST_PICTURES],
    )
    warnings, said = list(contents.warnings), " ".join(contents.warnings).casefold()
    if unknown := [band.name for band, line in lines if not line and band.name.casefold() not in said]:
        warnings.append(f"There are no figures for {listed(unknown)}. Name a monster to stand in.")
    return room, warnings


def _earlier(view: View, name: str, rooms: list[Digests]) -> Earlier | None:
    """The adventure that this is most likely to be a revision of."""

    def compared(stored: StoredAdventure) -> tuple[int, bool, Earlier]:
        read = rooms_read(stored)
        pairs = paired(read, rooms)
        same = sum(rooms[at] == read[key] for at, key in pairs.items())
        alike = sum(
            any(rooms[at][f] == read[key].get(f) != digest("") for f in ("notes", "aloud")) for at, key in pairs.items()
        )
        counts = {"the same": same, "changed": len(pairs) - same, "new": len(rooms) - len(pairs)}
        counts["gone"] = len(read) - len(pairs)
        difference = f"Places: {listed(f'{number} {word}' for word, number in counts.items() if number)}."
        is_namesake = bool(read) and stored.name.casefold() == name.casefold()
        is_alike = 3 * alike >= max(len(read), len(rooms), 1)
        return alike, is_namesake, Earlier(stored.id, stored.name, difference, is_alike)

    likely = [each for each in map(compared, view.crawl.adventures.values()) if each[1] or each[2].is_alike]
    return max(likely, key=lambda each: (each[2].is_alike, *each[:2]))[2] if likely else None


def adventure_preview(
    view: View, found: Adventure, stored: Mapping[str, str], fault_of: Callable[[Card], str]
) -> AdventurePreview:
    """`stored` gives each picture's id, by its name in the text."""
    library, cuts, source = _Library(view, fault_of), cuts_of(found), found.source
    tables = [library.add(_table_card(each)) for each in found.tables]
    for place in found.places:
        for band in place.contents.monsters:
            if band.sheet:
                library.add_monster(band.sheet, band.name)
    for sheet in (each for table in found.tables for each in table.monsters):
        library.add_monster(sheet, sheet.name or "")
    rooms, marks = [], dict[str, int]()
    for place, line, table in zip(found.places, cuts, wanderers_of(found.places, found.tables), strict=False):
        text = source[place.start : place.end]
        marks[digest(text)] = twins = marks.get(digest(text), 0) + 1
        room, warnings = _room(place, library, stored, "" if table is None else tables[table])
        rooms.append(Passage(line, text, room, warnings, f"{digest(text)}-{twins}"))
    start, end = (found.places[0].start, found.places[-1].end) if rooms else (len(source), len(source))
    pictures = list[str]()
    before, after = (
        Passage(line, text, Matter(_numbered(kept, stored, pictures)), [], digest(text))
        for line, text, kept in ((0, source[:start], found.before), (cuts[-1], source[end:], found.after))
    )
    placed = {*pictures, *(each for room in rooms if isinstance(room.fields, Room) for each in room.fields.pictures)}
    pictures += [each for each in dict.fromkeys(stored.values()) if each not in placed]
    name, entries = found.name[:LONGEST_NAME].strip() or "An adventure", list(library.entries.values())
    kinds = [each.card.kind for each in entries]
    counts = {"place": len(rooms), "new monster": kinds.count("monster"), "table": kinds.count("table")}
    counts["picture"] = len(set(stored.values()))
    return AdventurePreview(
        name=name,
        summary=", ".join(counted(number, noun) for noun, number in counts.items() if number) or "No places",
        warnings=found.warnings,
        before=before,
        rooms=rooms,
        after=after,
        pictures=pictures[:MOST_PICTURES],
        entries=entries,
        table_choices=[("", "The usual"), *((label, label) for label in dict.fromkeys(tables))],
        earlier=_earlier(view, name, [digests_of(each.fields) for each in rooms if isinstance(each.fields, Room)]),
        cutting=msgspec.json.encode({"source": source, "name": found.name, "pictures": stored, "cuts": cuts}).decode(),
    )
