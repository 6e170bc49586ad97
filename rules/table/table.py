from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from rules.dice import Chance, Formula, Roll, parse
from rules.dice.hand import UNNAMED, Hand
from rules.log import EVERYONE, GM_ONLY, Audience, Entry, Kind
from rules.refusal import Forbidden, Refusal
from rules.state.book import Book
from rules.state.creature import Creature, Sheet
from rules.state.game import Game
from rules.state.things import creature_key
from rules.table.effort import LINE, Effort
from rules.table.strikes import Strike
from rules.table.system import Check, Profile, System, Weapon

T = TypeVar("T")
STALE = "That moment has passed. Look at the table again."


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever sits in a seat: the actor of a command, or the reader of a view."""

    seat: str
    name: str
    gm: bool

    def controls(self, game: Game, creature: Creature) -> bool:
        return self.gm or game.owners.get(creature.id) == self.seat


# For a question that has the same answer for every GM.
ANY_GM = Person("", "", gm=True)


@dataclass(slots=True)
class Table:
    """One command in progress: a draft of the game, the dice, and the log being written."""

    game: Game
    system: System
    actor: Person
    chance: Chance
    people: Sequence[Person] = ()
    hand: Hand = field(default_factory=Hand)
    overrule: bool = False
    effort: Effort = field(default_factory=Effort)
    entries: list[Entry] = field(default_factory=list)
    # What the command relied on without changing it, so that undo knows what depends on what.
    relied_on: set[str] = field(default_factory=set)
    overruled: dict[str, str] = field(default_factory=dict)
    rounds_played: list[int] = field(default_factory=list)  # outside a fight, by their first second
    strikes: list[Strike] = field(default_factory=list)
    # The blows that have hit, by their place among the strikes: who, whom and the attack's name.
    hits: dict[int, tuple[str, str, str]] = field(default_factory=dict)
    is_unseen: bool = False

    @property
    def book(self) -> Book:
        return self.game.book

    @property
    def now(self) -> int:
        return self.game.clock.now

    def profile(self, creature: Creature) -> Profile:
        return self.system.profile(self.book, creature)

    def weapons(self, creature: Creature) -> list[Weapon]:
        return self.system.weapons(self.book, creature)

    def level_of(self, sheet: Sheet) -> int:
        """Or Hit Dice, for a monster that is not at the table."""
        return self.system.level(Creature(id="", name="", sheet=sheet, hp=1, max_hp=1))

    def worked_out(self, question: Callable[[Game], T]) -> T:
        """For a slow question that a check asks. When nothing is being played, it is answered once for every seat."""
        return question(self.game)

    def creature(self, creature_id: str) -> Creature:
        """Hidden and missing creatures get the same answer."""
        creature = self.game.creatures.get(creature_id)
        if creature is None or (creature.hidden and not self.actor.gm):
            raise Refusal("There is no such creature here.")
        self.relied_on.add(creature_key(creature_id))
        return creature

    def creatures(self, ids: Sequence[str]) -> list[Creature]:
        return [self.creature(creature_id) for creature_id in dict.fromkeys(ids)]

    def controlled(self, creature_id: str) -> Creature:
        creature = self.creature(creature_id)
        if not self.actor.controls(self.game, creature):
            raise Forbidden(f"{creature.title} is not yours to play.")
        return creature

    def rely_on_everyone(self) -> None:
        self.relied_on.update(creature_key(each.id) for each in self.game.creatures.values() if each.is_present)

    def require(self, allowed: object, rule: str, message: str) -> None:
        """Refuse in the name of a rule, unless the GM has chosen to overrule."""
        if allowed:
            return
        if not self.overrule:
            raise Refusal(message, rule=rule, overrulable=True)
        self.overruled[message] = rule

    @contextmanager
    def unseen_if(self, hidden: bool) -> Iterator[None]:
        """Play what befalls a hidden creature. It takes no public die or id, and asks for no real one."""
        was, self.is_unseen = self.is_unseen, self.is_unseen or hidden
        try:
            yield
        finally:
            self.is_unseen = was

    def token(self, secret: bool = False) -> str:
        secret = secret or self.is_unseen
        return self.hand.token(self.chance.stream(secret), secret=secret)

    def roll(self, dice: str | Formula, *, secret: bool = False, own: bool = False, name: str = UNNAMED) -> Roll:
        """An `own` roll is the actor's, so it takes their real dice, which are asked for by `name`."""
        formula = parse(dice) if isinstance(dice, str) else dice
        if self.is_unseen:
            secret, own = True, False
        stream = self.chance.stream(secret)
        if not (own or self.hand.roller or self.hand.keeps_all):
            roll = formula.roll(stream.face)
        else:
            is_blind = secret and not self.actor.gm
            roll = self.hand.roll(formula, stream, name, own=own, ask=own and not is_blind)
        # The working shows every die, rerolled or exploded, in about three characters.
        self.effort.spend(len(roll.working) // 3)
        return roll

    def expect(self, dice: str, name: str, note: str = "") -> list[int]:
        """Ask ahead for a roll that may follow. Gives its real faces, if they have come."""
        return self.hand.expect(name, parse(dice).sides(), note) if dice and self.hand.asking else []

    def say(
        self,
        text: str,
        *,
        kind: Kind = "event",
        rule: str = "",
        about: Creature | None = None,
        to: Audience = EVERYONE,
        result: str = "",
        working: Sequence[str] = (),
        secret: Sequence[str] = (),
        check: Check | None = None,
        story: bool = False,
        hp_change: int | None = None,
    ) -> Entry:
        """Write a log entry. One about a hidden creature is always the GM's alone."""
        self.effort.spend(LINE)
        entry = Entry(
            audience=GM_ONLY if (about.hidden if about else self.is_unseen) else to,
            kind=kind,
            text=text,
            result=result,
            rule=rule,
            working=[*(check.working if check else ()), *working],
            secret=[*(check.secret if check else ()), *secret],
            about=about.id if about else "",
            story=story,
            hp_change=hp_change,
        )
        self.entries.append(entry)
        return entry

    def note_edit(self, creature: Creature, change: str, hp_change: int | None = None) -> None:
        """Record a change by hand, for those who could see the number."""
        to = EVERYONE if creature.is_character else GM_ONLY
        entry = self.say(f"{creature.title}: {change}.", kind="edit", about=creature, to=to, hp_change=hp_change)
        entry.speaker = self.actor.name
