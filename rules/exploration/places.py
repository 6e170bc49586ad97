"""Places that the GM prepares, or names on the spot."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.bestiary import bestiary_entry_named
from rules.combat.foes import FOES, summon
from rules.dice import parse
from rules.exploration.tripping import handle_loot
from rules.gear.loot import find_loot
from rules.log import EVERYONE, GM_ONLY
from rules.prep.shelf import entry_of
from rules.refusal import Refusal
from rules.state.crawl import Band, Feature, FeatureKind, Memory, MemoryKind, Place
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.library import RandomTable
from rules.table.command import Command, Id, Name, Prose, Words
from rules.table.table import STALE, Table

RULE = "searching"
MOST_PLACES, MOST_FEATURES, MOST_BANDS = 2_000, 40, 40
MOST_MEMORIES = 50
MENDED_A_DAY = 2  # hit points
# The map's rules stand above these, and put here what stands a place's monsters in its room.
STANDING: list[Callable[[Table, Place, list[Creature]], None]] = []
Notes = Annotated[str, Meta(max_length=50_000)]
Key = Annotated[str, Meta(max_length=12)]


def place_named(t: Table, place_id: str) -> Place:
    if place_id not in t.game.places:
        raise Refusal("There is no such place.")
    t.relied_on.add(f"places/{place_id}")
    return t.game.places[place_id]


def _plain(name: str) -> str:
    return re.sub(r"^(the|an?) ", "", " ".join(name.casefold().replace("’", "'").split()))


def places_called(game: Game, name: str, *, as_players_do: bool = False) -> list[Place]:
    """Whatever the case or the article. Of several, those on the shown map are meant."""
    wanted, places = _plain(name), game.places.values()
    named = [each for each in places if wanted in (_plain(each.name), _plain(each.heading))]
    named = named or [each for each in places if wanted and wanted in (each.number.lower(), _plain(each.public_name))]
    if as_players_do:
        named = [each for each in places if wanted and wanted == _plain(each.known_as)]
    shown = game.charts.get(game.atlas.shown)
    return [each for each in named if shown and each.id in shown.rooms] or named


def amend(t: Table, place: Place, **changes: Any) -> Place:
    t.game.places[place.id] = replace(place, **changes)
    return t.game.places[place.id]


def record(t: Table, place: Place, kind: MemoryKind, text: str, monster: str = "") -> Place:
    """The place remembers the latest things that happened in it."""
    return amend(t, place, memory=(*place.memory, Memory(kind, text, t.game.clock.day, monster))[-MOST_MEMORIES:])


def new_place(t: Table, name: str) -> Place:
    if len(t.game.places) >= MOST_PLACES:
        raise Refusal(f"A campaign holds {MOST_PLACES:,} places.")
    order = max((each.order for each in t.game.places.values()), default=0) + 1
    return amend(t, Place(id=t.token(secret=True), name=name, order=order))


def mark(t: Table, place: Place, features: list[str], state: str) -> Place:
    marked = tuple(replace(each, state=state) if each.id in features else each for each in place.features)
    return amend(t, place, features=marked)


def show(t: Table, place: Place, features: list[str], found_in: Place | None = None) -> None:
    # A secret door may belong to the room on its far side, whose name players do not know.
    found_in = found_in or place
    where = f" in {found_in.known_as}" if found_in.visited and found_in.known_as else ""
    for feature in place.features:
        if feature.id in features:
            t.say(f"Found{where}: {feature.text}", rule=RULE, story=True)
    mark(t, place, features, "shown")


def _note(t: Table, text: str) -> None:
    t.say(text, kind="edit", to=GM_ONLY)


class SavePlace(Command):
    """Prepare a place, or change the one named by `place`. `loot` is written as for `give_loot`.

    Once it has a `number` or an `adventure`, its `name` is the GM's alone, and players get its `public_name` or none.
    """

    place: Id = ""
    name: Name | None = None
    aloud: Prose | None = None
    notes: Notes | None = None
    loot: Prose | None = None
    adventure: Id | None = None
    level: Words | None = None
    number: Key | None = None
    public_name: Words | None = None

    def run(self, t: Table) -> None:
        if not self.place and not self.name:
            raise Refusal("Give the place a name.")
        old = place_named(t, self.place) if self.place else new_place(t, self.name or "")
        given = {"name": self.name, "aloud": self.aloud, "notes": self.notes, "loot": self.loot}
        given |= {"adventure": self.adventure, "level": self.level, "key": self.number}
        given["public_name"] = self.public_name
        if self.adventure:
            t.relied_on.add(f"adventures/{self.adventure}")
            if self.adventure not in t.game.adventures:
                raise Refusal("There is no such adventure.")
        new = amend(t, old, **{field: text for field, text in given.items() if text is not None})
        shows = t.game.crawl.place == new.id and (old.known_as, old.aloud) != (new.known_as, new.aloud)
        text = f"{new.known_as or 'This place'} is described anew." if shows else f"{new.name} is saved."
        t.say(text, kind="edit", to=EVERYONE if shows else GM_ONLY)
        namesakes = (each for each in t.game.places.values() if _plain(each.name) == _plain(new.name))
        if self.name and not new.key and sum(each.adventure == new.adventure for each in namesakes) > 1:
            _note(t, f"Another place is also called {new.name}.")


class AddFeature(Command):
    """Hide something in a place. `text` is what players are told when it is found."""

    place: Id
    kind: FeatureKind
    text: Words

    def run(self, t: Table) -> None:
        place = place_named(t, self.place)
        if not self.text:
            raise Refusal("Say what the players find.")
        if len(place.features) >= MOST_FEATURES:
            raise Refusal(f"A place holds {MOST_FEATURES} features.")
        amend(t, place, features=(*place.features, Feature(t.token(secret=True), self.kind, self.text)))
        _note(t, f"Hidden in {place.name}: {self.text}")


class OnFeature(Command):
    place: Id
    feature: Id

    def find(self, t: Table) -> tuple[Place, Feature]:
        place = place_named(t, self.place)
        for feature in place.features:
            if feature.id == self.feature:
                return place, feature
        raise Refusal(STALE)


class ShowFeature(OnFeature):
    """Tell the players of a hidden feature, or with `withhold`, set aside a find that the dice made."""

    withhold: bool = False

    def run(self, t: Table) -> None:
        place, feature = self.find(t)
        if feature.state == "shown":
            raise Refusal(STALE)
        if self.withhold:
            mark(t, place, [feature.id], "hidden")
            _note(t, f"Still hidden: {feature.text}")
        else:
            show(t, place, [feature.id])


class StockPlace(Command):
    """Put monsters in a place, by key or by name: the GM's own first. With no `monster`, empty it."""

    place: Id
    monster: Words = ""
    count: Name = "1"

    def run(self, t: Table) -> None:
        place, bestiary = place_named(t, self.place), t.system.bestiary(t.game.library)
        if not self.monster:
            amend(t, place, monsters=())
            _note(t, f"{place.name} has no monsters.")
            return
        keys = {each.name.lower(): key for key, each in bestiary.items()}
        key = keys.get(self.monster.lower(), self.monster.lower())
        entry = bestiary_entry_named(t, key)
        if len(place.monsters) >= MOST_BANDS:
            raise Refusal(f"A place holds {MOST_BANDS} bands of monsters.")
        amend(t, place, monsters=(*place.monsters, Band(key, str(parse(self.count)))))
        _note(t, f"In {place.name}: {entry.name} ×{self.count}.")


class SetWanderingTable(Command):
    """Have wanderers come from a `table` of the library, in one `place` or everywhere. With no table, stop."""

    table: Id = ""
    place: Id = ""

    def run(self, t: Table) -> None:
        source = entry_of(t, self.table, RandomTable).name if self.table else "the usual table"
        if self.place:
            _note(t, f"Wanderers in {amend(t, place_named(t, self.place), table=self.table).name} come from {source}.")
        else:
            t.game.watch.table = self.table
            _note(t, f"Wanderers come from {source}.")


def _restore_wounds(t: Table, band: Band, foes: list[Creature]) -> None:
    mended = MENDED_A_DAY * max(0, t.game.clock.day - band.wounded_on)
    for foe, wound in zip(foes, band.wounds, strict=False):
        foe.hp = max(1, foe.hp - max(0, wound - mended))
    if hurt := [f"{each.title} {each.hp}/{each.max_hp}" for each in foes if each.hp < each.max_hp]:
        t.say(f"Still wounded: {', '.join(hurt)}.", kind="edit", rule="lasting-wounds", to=GM_ONLY)


class RousePlace(Command):
    """Bring a place's monsters to the table, or only those of one kind of `monster`.

    With `on_map` they stand in its room, if that is on the shown map.
    """

    place: Id
    hidden: bool = False
    monster: Id = ""
    on_map: bool = False

    def run(self, t: Table) -> None:
        place = place_named(t, self.place)
        bands, roused = [each for each in place.monsters if self.monster in ("", each.monster)], dict(place.roused)
        if not bands:
            raise Refusal(STALE)
        for band in bands:
            before = set(t.game.creatures)
            summon(t, band.monster, band.count, FOES, self.hidden, hit_points=band.hit_points)
            foes = [each for key, each in t.game.creatures.items() if key not in before]
            roused |= {each.id: band.monster for each in foes}
            _restore_wounds(t, band, foes)
            for stand in STANDING if self.on_map else ():
                stand(t, place, foes)
        left = tuple(each for each in place.monsters if each not in bands)
        amend(t, t.game.places[place.id], monsters=left, roused=roused)


class LootPlace(Command):
    """Move a place's loot into the stash."""

    place: Id

    def run(self, t: Table) -> None:
        place = place_named(t, self.place)
        if not place.loot:
            raise Refusal(STALE)
        record(t, amend(t, place, loot=""), "taken", " · ".join(filter(None, place.loot.splitlines())))
        find_loot(t, place.loot)
        handle_loot(t, place)


class ReadAloud(Command):
    """Give the players a passage of boxed text, in the log."""

    text: Prose

    def run(self, t: Table) -> None:
        if not self.text.strip():
            raise Refusal("There is nothing to read.")
        t.say(self.text.strip(), story=True)
