"""A room of a key as the GM corrects it, in words, and the parts of a place that those words stand for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.combat.foes import MOST_MONSTERS
from rules.dice import parse
from rules.dice.notation import plain_dice
from rules.exploration.places import MOST_BANDS, MOST_FEATURES
from rules.exploration.written_traps import trap_feature
from rules.prep.looks import PictureId
from rules.prep.naming import Names, is_monster, monsters_in, names_of
from rules.refusal import Refusal
from rules.state.crawl import Band, Feature, Place
from rules.table.command import Id, Name, Prose, Words
from rules.table.table import Table

LONGEST_TEXT, MOST_PICTURES, LONGEST_KEY, LONGEST_FIND = 1_100_000, 200, 12, 200
LongText = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Pictures = Annotated[list[PictureId], Meta(max_length=MOST_PICTURES)]
FIELDS = ("key", "name", "level", "aloud", "notes", "monsters", "loot", "traps", "secret_doors", "table", "pictures")
FEATURES = ("traps", "secret_doors")
_BAND = re.compile(r"(?i)(?:([\d(d][\dd+*() -]*?) ?(?:×|x )|(\d[\dd+-]*|d\d+) )? ?(.+?)(?: \(hp ([\d, ]+)\))?")


class Room(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    key: Annotated[str, Meta(max_length=LONGEST_KEY)] = ""
    name: Name
    level: Words = ""
    aloud: LongText = ""
    notes: LongText = ""
    monsters: Prose = ""  # a line for each band: "3 × Orc (hp 7, 4, 4)"
    loot: Prose = ""
    traps: LongText = ""  # a line for each
    secret_doors: Prose = ""
    table: Words = ""  # the label of its wanderers' table
    pictures: Pictures = []
    read: Annotated[dict[Id, Id], Meta(max_length=len(FIELDS))] = {}  # each field's digest before any correction

    @property
    def heading(self) -> str:
        return f"{self.key}. {self.name}" if self.key else self.name


def band_line(name: str, count: object, hit_points: Sequence[int] = ()) -> str:
    return f"{count} × {name}" + f" (hp {', '.join(map(str, hit_points))})" * bool(hit_points)


def monster_called(names: Names, name: str) -> str:
    """Its key, if the whole name is a monster's: a wolf spider is no wolf."""
    return next((each.monster for each in monsters_in(names, name) if is_monster(names, name)), "")


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def written_in(place: Place, field: str) -> Any:
    """The part of a place that a room's field stands for."""
    return tuple(each for each in place.features if each.kind == field) if field in FEATURES else getattr(place, field)


class Furnisher:
    """Turns a room's words into what a place stores. `entries` are the adventure's own, by kind and label."""

    def __init__(self, t: Table, entries: Mapping[tuple[str, str], str], left_out: Iterable[str]) -> None:
        self.t, self.entries, self.left_out = t, entries, {each.casefold() for each in left_out}
        bestiary, of_adventures = t.system.bestiary(t.game.library), t.game.adventures.values()
        # Another adventure's skeletons are not this one's, while the bestiary has some.
        theirs = {key for each in of_adventures for key in each.originals}
        self.names = {**names_of(bestiary), **names_of({k: each for k, each in bestiary.items() if k not in theirs})}

    def stored(self, room: Room, field: str, old: Place) -> Any:
        value = getattr(room, field)
        if field == "monsters":
            if len(lines := _lines(value)) > MOST_BANDS:
                raise Refusal(f"A place holds {MOST_BANDS} bands of monsters.")
            return tuple(filter(None, map(self.band, lines)))
        if field in FEATURES:
            return self.features(field, _lines(value), written_in(old, field))
        if field == "table":
            return self.entries.get(("table", value.casefold()), "")
        return tuple(value) if field == "pictures" else value

    def band(self, line: str) -> Band | None:
        found = _BAND.fullmatch(line)
        assert found
        name, count = found[3].casefold(), plain_dice(found[1] or found[2] or "1")
        monster = self.entries.get(("monster", name)) or monster_called(self.names, name.partition(" #")[0])
        if not monster and name in self.left_out:
            return None
        if not monster:
            raise Refusal(f"No monster is called “{found[3][:60]}”, in this adventure, the library or the bestiary.")
        if parse(count).term.bounds()[1] < 1:
            raise Refusal(f"“{line[:60]}” comes to no monsters.")
        hit_points = tuple(int(each[:4]) or 1 for each in re.findall(r"\d+", found[4] or ""))
        if monster in self.t.game.library:
            self.t.relied_on.add(f"library/{monster}")
        return Band(monster, count, hit_points[:MOST_MONSTERS])

    def features(self, kind: str, lines: list[str], old: tuple[Feature, ...]) -> tuple[Feature, ...]:
        """One that reads the same stays as it is, so that a map still knows where it lies."""
        if len(lines) > MOST_FEATURES // 2:
            raise Refusal(f"A place is read with up to {MOST_FEATURES // 2} traps, and as many secret doors.")
        self.t.effort.spend(50 * len(lines))
        known = {_words_of(each): each for each in old}
        made = (self.feature(kind, line) for line in lines)
        return tuple(known.pop(_words_of(each), each) for each in made)

    def feature(self, kind: str, line: str) -> Feature:
        token = self.t.token(secret=True)
        return trap_feature(token, line) if kind == "traps" else Feature(token, "secret_doors", line[:LONGEST_FIND])


def _words_of(feature: Feature) -> str:
    return feature.trap.power.text if feature.trap else feature.text
