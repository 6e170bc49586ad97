"""Playing many commands as one step, each with its own actor and its own dice, and each whole or not at all."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from rules.carrying_out import carry_out
from rules.combat.attacks import Attack, Cleave
from rules.combat.replaying import Replay
from rules.dice.hand import Hand
from rules.refusal import Refusal
from rules.state import things
from rules.table.command import Command, name_of
from rules.table.effort import TooMuch
from rules.table.strikes import Strike
from rules.table.table import Person, Table

# For each creature at the table, since a play copies them all and then looks them over.
_EFFORT = 4


class Plays:
    """A refusal puts a copy of the game back, so hold a creature's id across a play, and never the creature.

    Each play has a name, such as "3fa9:attack:1", under which its dice and ids are kept. So a round that is played
    again with one blow `amended` falls the same way for everyone else.
    """

    def __init__(self, t: Table, amended: Mapping[str, list[Strike]], insist_on: str = "") -> None:
        self.t, self.amended, self.insist_on = t, amended, insist_on
        self.undone: set[str] = set()  # those whose attack the GM has taken back
        self._played = Counter[str]()
        self._kept = defaultdict[str, Hand](Hand)
        for key, dice in t.hand.tape.items():
            name, _, roll = key.partition("|")
            self._kept[name].tape[roll] = dice
        for key, tokens in t.hand.kept_tokens.items():
            name, _, stream = key.partition("|")
            self._kept[name].kept_tokens[stream] = tokens

    def attempt(self, actor: Person, doer: str, command: Command) -> Refusal | None:
        kind = f"{doer}:{name_of(type(command))}"
        name = f"{kind}:{self._played[kind] + 1}"
        refusal = self._whole(actor, name, command) if name not in self.amended else self._amend(name, doer, command)
        self._played[kind] += not refusal
        return refusal

    def do(self, doer: str, command: Command) -> None:
        """As the GM. A refusal is the whole step's."""
        if refusal := self.attempt(self.t.actor, doer, command):
            raise refusal

    def _amend(self, name: str, doer: str, command: Command) -> Refusal | None:
        assert isinstance(command, Attack | Cleave)
        t, strikes = self.t, [replace(each) for each in self.amended[name]]
        self.undone.add(doer)
        if strikes:
            refusal = self._whole(t.actor, name, Replay(command, strikes, overrule=t.overrule))
            if not refusal:
                return None
            if doer == self.insist_on:
                raise refusal
        return self._whole(t.actor, name, Cleave(command.token)) if isinstance(command, Cleave) else None

    def _whole(self, actor: Person, name: str, command: Command) -> Refusal | None:
        t, kept = self.t, self._kept[name]
        t.effort.spend(_EFFORT * len(t.game.creatures))
        hand = Hand(
            tape={key: list(dice) for key, dice in kept.tape.items()},
            kept_tokens={key: list(tokens) for key, tokens in kept.kept_tokens.items()},
            keeps_all=True,
        )
        own = Table(t.game, t.system, actor, t.chance, t.people, hand, command.overrule, t.effort)
        before = things.draft(t.game)
        try:
            carry_out(own, command)
        except TooMuch:
            raise
        except Refusal as refusal:
            for field in before.__struct_fields__:
                setattr(t.game, field, getattr(before, field))
            return refusal
        self._take_in(own, name)
        return None

    def _take_in(self, own: Table, name: str) -> None:
        t, first = self.t, len(self.t.entries)
        t.strikes += [
            replace(each, play=name, lines=(each.lines[0] + first, each.lines[1] + first)) for each in own.strikes
        ]
        t.entries += own.entries
        t.relied_on |= own.relied_on
        t.overruled |= own.overruled
        t.hand.tape |= {f"{name}|{key}": dice for key, dice in own.hand.tape.items()}
        t.hand.tokens |= {f"{name}|{key}": tokens for key, tokens in own.hand.tokens.items()}
