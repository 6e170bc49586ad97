"""Keeping all that one paste held, in one step, so that one undo takes it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.bx.characters.newcomers import BringCharacter
from rules.bx.monsters.own_monsters import SaveMonster
from rules.combat.foes import FOES, summon
from rules.combat.rounds import start_rounds
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from rules.state.library import Prepared
from rules.table.command import Command
from rules.table.table import Table

MOST_KEPT = 200
Arrival = Literal["none", "hidden", "fight"]


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which of many things a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.message}", rule=refusal.rule) from None


def _take_namesake(entries: list[Prepared], kind: str, name: str) -> str:
    """Each is replaced once, so that a page with two guards keeps both."""
    for place, each in enumerate(entries):
        if (each.kind, each.name.casefold()) == (kind, name.casefold()):
            return entries.pop(place).id
    return ""


class KeepPaste(Command):
    """Save several monsters, tables and characters. The monsters may also arrive, hidden or in a fight.

    With `replace`, a monster or table takes the place of one in the library that has its name.
    """

    monsters: Annotated[list[SaveMonster], Meta(max_length=MOST_KEPT)] = []
    tables: Annotated[list[SaveTable], Meta(max_length=MOST_KEPT)] = []
    characters: Annotated[list[BringCharacter], Meta(max_length=MOST_KEPT)] = []
    arrival: Arrival = "none"
    replace: bool = False

    def run(self, t: Table) -> None:
        if not (self.monsters or self.tables or self.characters):
            raise Refusal("Tick something to keep.")
        if (self.monsters or self.characters) and t.book.choice("game") != SaveMonster.game:
            raise Refusal("B/X monsters and characters do not fit this campaign's game.")
        if self.arrival != "none" and not self.monsters:
            raise Refusal("Tick a monster to bring on.")
        for character in self.characters:
            with naming(character.name):
                character.run(t)
        older = list(t.game.library.values()) if self.replace else []
        for table in self.tables:
            with naming(table.name):
                replace(table, entry=table.entry or _take_namesake(older, "table", table.name)).run(t)
        for monster in self.monsters:
            with naming(monster.name):
                entry = _take_namesake(older, "monster", monster.name)
                replace(monster, entry=entry).run(t)
                if self.arrival != "none":
                    saved = entry or next(reversed(t.game.library))
                    summon(t, saved, monster.appearing, FOES, hidden=self.arrival == "hidden")
        if self.arrival == "fight" and not t.game.fight:
            start_rounds(t)
