"""Giving monsters a picture, an emblem or a size."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.log import EVERYONE, GM_ONLY
from rules.looks.appearance import look_key, seeming
from rules.looks.names import ICONS
from rules.prep.shelf import entry_of
from rules.refusal import Refusal
from rules.state.library import Monster
from rules.state.looks import Look
from rules.table.command import Command, Id
from rules.table.table import Table

MOST_LOOKS, LARGEST = 5_000, 4
PictureId = Annotated[str, Meta(pattern="^[0-9a-f]{0,32}$")]


def _store(t: Table, look: Look) -> None:
    key = look_key(look.name)
    if look == Look(look.name):
        t.game.looks.pop(key, None)
    elif key in t.game.looks or len(t.game.looks) < MOST_LOOKS:
        t.game.looks[key] = look
    else:
        raise Refusal(f"A campaign holds looks for {MOST_LOOKS:,} names of monster.")


def carry_look(t: Table, old: str, new: str) -> None:
    """For a library monster that is renamed. Those already on the table keep their name, and so their look."""
    if (look := t.game.looks.get(look_key(old))) and look_key(new) not in t.game.looks:
        _store(t, replace(look, name=new))


class SetLook(Command):
    """Change how all monsters look that share their name with a `creature`, or with an `entry` of the library.

    An empty `emblem`, or a `size` of 0, goes by the name's words. `size` is in cells across.
    """

    creature: Id = ""
    entry: Id = ""
    picture: PictureId | None = None
    emblem: Id | None = None
    size: Annotated[int, Meta(ge=0, le=LARGEST)] | None = None

    def _name(self, t: Table) -> str:
        if not self.creature:
            return entry_of(t, self.entry, Monster).name
        creature = t.creature(self.creature)
        if creature.is_character:
            raise Refusal(f"{creature.title} is a character. Give them a portrait instead.")
        return seeming(creature)

    def run(self, t: Table) -> None:
        if self.emblem and self.emblem not in ICONS:
            raise Refusal("There is no such emblem.")
        name = self._name(t)
        key = look_key(name)
        old = t.game.looks.get(key, Look(name))
        _store(t, replace(old, **self.given("picture", "emblem", "size")))
        seen = (seeming(each) for each in t.game.roster() if not each.hidden and not each.is_character)
        known = next((each for each in seen if look_key(each) == key), "")
        t.say(f"Every {known or name} has a new look.", kind="edit", to=EVERYONE if known else GM_ONLY)
