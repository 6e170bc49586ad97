"""Adventures, which group places by level."""

from math import inf

from msgspec.structs import replace

from rules.exploration.places import Notes, amend, place_named
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.adventures import Adventure
from rules.state.crawl import Place
from rules.state.game import Game
from rules.table.command import Command, Id, Name
from rules.table.table import Table

MOST_ADVENTURES = 200


def adventure_named(t: Table, adventure_id: str) -> Adventure:
    if adventure_id not in t.game.adventures:
        raise Refusal("There is no such adventure.")
    t.relied_on.add(f"adventures/{adventure_id}")
    return t.game.adventures[adventure_id]


def new_adventure(t: Table, name: str) -> Adventure:
    if len(t.game.adventures) >= MOST_ADVENTURES:
        raise Refusal(f"A campaign holds {MOST_ADVENTURES} adventures. Delete one first.")
    order = max((each.order for each in t.game.adventures.values()), default=0) + 1
    adventure = Adventure(id=t.token(secret=True), name=name, order=order)
    t.game.adventures[adventure.id] = adventure
    return adventure


def places_of(game: Game, adventure_id: str, level: str | None = None) -> list[Place]:
    """In their order, and on every level unless one is named."""
    own = (each for each in game.places.values() if each.adventure == adventure_id and level in (None, each.level))
    return sorted(own, key=lambda each: each.order)


def in_order(places: dict[str, Place], adventures: dict[str, Adventure]) -> list[Place]:
    """By adventure and level. A level stands where its first place does, and places of no adventure come first."""
    ordered = sorted(places.values(), key=lambda each: each.order)
    ranks = {each.id: each.order for each in adventures.values()}
    firsts = {(each.adventure, each.level): each.order for each in reversed(ordered)}
    return sorted(ordered, key=lambda each: (ranks.get(each.adventure, -inf), firsts[each.adventure, each.level]))


class SaveAdventure(Command):
    """Begin an adventure, or change the one named by `adventure`. `notes` are Markdown."""

    adventure: Id = ""
    name: Name | None = None
    notes: Notes | None = None
    above_ground: bool | None = None  # going to its places then never enters a dungeon

    def run(self, t: Table) -> None:
        if not self.adventure and not self.name:
            raise Refusal("Give the adventure a name.")
        old = adventure_named(t, self.adventure) if self.adventure else new_adventure(t, self.name or "")
        new = replace(old, name=self.name or old.name, notes=old.notes if self.notes is None else self.notes)
        t.game.adventures[new.id] = new if self.above_ground is None else replace(new, above_ground=self.above_ground)
        t.say(f"{new.name} is saved.", kind="edit", to=GM_ONLY)


class MoveAdventure(Command):
    """Put an adventure at the head of the list."""

    adventure: Id

    def run(self, t: Table) -> None:
        adventure = adventure_named(t, self.adventure)
        first = min(each.order for each in t.game.adventures.values())
        t.game.adventures[adventure.id] = replace(adventure, order=first - 1)
        t.say(f"{adventure.name} now comes first.", kind="edit", to=GM_ONLY)


class MovePlace(Command):
    """Put a place just before the place `beside`, or `after` it, on the same level of the same adventure."""

    place: Id
    beside: Id
    after: bool = False

    def run(self, t: Table) -> None:
        place, other = place_named(t, self.place), place_named(t, self.beside)
        if place is other or (place.adventure, place.level) != (other.adventure, other.level):
            raise Refusal("Choose another place on the same level.")
        were = places_of(t.game, place.adventure, place.level)
        moved = [each for each in were if each is not place]
        moved.insert(moved.index(other) + self.after, place)
        for each, was in zip(moved, were, strict=True):
            if each is not was:
                amend(t, each, order=was.order)
        where = "after" if self.after else "before"
        t.say(f"{place.heading} now comes {where} {other.heading}.", kind="edit", to=GM_ONLY)
