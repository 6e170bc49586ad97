"""The way in: a command and dice give a new game and log entries, or a refusal."""

import importlib
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import rules
from rules.bx.system import Bx
from rules.carrying_out import carry_out
from rules.dice import Chance
from rules.dice.hand import Hand
from rules.log import EVERYONE, GM_ONLY, Entry
from rules.orders.after_command import see_to_orders
from rules.refusal import Forbidden, Refusal
from rules.roll_under.system import RollUnder
from rules.state import things
from rules.state.book import Book
from rules.state.game import Game
from rules.table.command import Command, name_of
from rules.table.effort import Effort
from rules.table.strikes import Strike
from rules.table.system import System
from rules.table.table import Person, Table

SYSTEMS: dict[str, System] = {"bx": Bx(), "three-d6": RollUnder()}


def _descendants(base: type[Command]) -> Iterator[type[Command]]:
    for command in base.__subclasses__():
        if command.in_api and command.run is not Command.run:
            yield command
        yield from _descendants(command)


def _discover() -> dict[str, type[Command]]:
    """Commands and attack rules register by being defined, so a new one is one file."""
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        if not module.name.startswith(("rules.engine", "rules.visibility", "rules.odds", "rules.articles")):
            importlib.import_module(module.name)
    return dict(sorted((name_of(command), command) for command in _descendants(Command)))


COMMANDS = _discover()


@dataclass(frozen=True, slots=True)
class Outcome:
    game: Game
    entries: list[Entry]
    changed: list[str]
    relied_on: set[str]
    hand: Hand
    strikes: list[Strike]


def system_of(book: Book) -> System:
    return SYSTEMS[book.choice("game")]


def may_send(book: Book, person: Person, command: type[Command]) -> bool:
    return (person.gm or command.for_players) and command.game in ("", book.choice("game"))


def check_permission(book: Book, actor: Person, command: Command) -> None:
    if not actor.gm and (command.overrule or not command.for_players):
        raise Forbidden("Only the GM can do that.")
    if not may_send(book, actor, type(command)):
        raise Refusal("That belongs to another game than this campaign's.")


def hand_for(command: Command) -> Hand:
    return Hand(list(command.faces), dict(command.real_dice or {}), asking=command.real_dice is not None)


def play(
    game: Game,
    actor: Person,
    command: Command,
    chance: Chance,
    people: Sequence[Person] = (),
    hand: Hand | None = None,
    effort: Effort | None = None,
) -> Outcome:
    """Leaves `game` as it was. `hand` may hold dice to use again, and `effort` be shared with other plays."""
    t = apply(things.draft(game), actor, command, chance, people, hand, effort)
    if t.overruled:
        _note_overruling(t)
    for entry in t.entries:
        entry.id = chance.stream(entry.audience.is_secret).token()
    return Outcome(t.game, t.entries, things.compare(game, t.game), t.relied_on | {"book"}, t.hand, t.strikes)


def _note_overruling(t: Table) -> None:
    """Players learn that a rule was set aside. Its wording may name what they cannot see, so that stays back."""
    to = EVERYONE if any(entry.audience.everyone for entry in t.entries) else GM_ONLY
    rule = next(iter(t.overruled.values()))
    t.say("The GM overrules a rule.", kind="edit", rule=rule, to=to, secret=list(t.overruled))


def apply(
    game: Game,
    actor: Person,
    command: Command,
    chance: Chance,
    people: Sequence[Person] = (),
    hand: Hand | None = None,
    effort: Effort | None = None,
) -> Table:
    """Play on `game` itself, for simulations. A refusal may leave it half changed."""
    check_permission(game.book, actor, command)
    hand = hand or hand_for(command)
    t = Table(game, system_of(game.book), actor, chance, people, hand, command.overrule, effort or Effort())
    carry_out(t, command)
    see_to_orders(t, command)
    return t
