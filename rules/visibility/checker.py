"""Asks a command whether it would be refused, so that its control can say so before it is pressed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from rules.dice import Chance
from rules.engine import system_of
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.barred import Barred
from rules.table.command import Command, Offer
from rules.table.system import Profile, Weapon
from rules.table.table import Person, Table
from rules.visibility.memo import Memo
from rules.visibility.rows import profile

T = TypeVar("T")


class _NoDice:
    def face(self, sides: int) -> NoReturn:
        raise AssertionError("A check rolls nothing.")

    def token(self) -> NoReturn:
        raise AssertionError("A check makes nothing.")


_NO_CHANCE = Chance(_NoDice(), _NoDice())


@dataclass(slots=True)
class Checker(Table):
    """A table that is only read, so each creature's profile is worked out once."""

    profiles: dict[str, Profile] = field(default_factory=dict)
    memo: Memo = field(default_factory=Memo)

    @classmethod
    def of(cls, game: Game, reader: Person, memo: Memo | None = None) -> "Checker":
        return cls(game, system_of(game.book), reader, _NO_CHANCE, memo=memo or Memo())

    def worked_out(self, question: Callable[[Game], T]) -> T:
        return self.memo(question, self.game)

    def profile(self, creature: Creature) -> Profile:
        if creature.id not in self.profiles:
            self.profiles[creature.id] = self.memo(profile, self.book, creature)
        return self.profiles[creature.id]

    def weapons(self, creature: Creature) -> list[Weapon]:
        return self.profile(creature).weapons

    def why_not(self, command: Command) -> Barred | None:
        try:
            command.check_allowed(self)
        except Refusal as refusal:
            return Barred(refusal.message, refusal.rule, refusal.overrulable)
        return None

    def bar(self, offers: Iterable[Offer]) -> None:
        """Give each offer that would be refused its reason."""
        for offer in offers:
            offer.barred = self.why_not(offer.command)
