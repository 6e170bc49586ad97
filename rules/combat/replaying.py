"""Playing an attack again, blow by blow, after something before it has changed."""

from itertools import groupby
from typing import ClassVar

from msgspec.structs import replace

from rules.combat.attacks import Attack, Cleave, title_blows, why_not
from rules.refusal import Refusal
from rules.state.fight import CleavePrompt
from rules.table.command import Command
from rules.table.effort import TooMuch
from rules.table.strikes import Strike
from rules.table.table import Table


class AttackerRefused(Refusal):
    """The rules now refuse this attacker. The rest of the band may still be played."""

    def __init__(self, attacker: str, refusal: Refusal) -> None:
        super().__init__(refusal.message, rule=refusal.rule, overrulable=refusal.overrulable)
        self.attacker = attacker


class Replay(Command):
    """Each strike goes to its own target. One whose target has since fallen or gone is left out."""

    in_api: ClassVar[bool] = False
    original: Attack | Cleave
    strikes: list[Strike]

    def run(self, t: Table) -> None:
        titles = title_blows(t, [each.attacker for each in self.strikes])
        for attacker, strikes in groupby(self.strikes, key=lambda each: each.attacker):
            try:
                self.one(t, list(strikes), titles.get(attacker, ""))
            except TooMuch:
                raise
            except Refusal as refusal:
                raise AttackerRefused(attacker, refusal) from None

    def one(self, t: Table, strikes: list[Strike], title: str) -> None:
        first = next((each for each in strikes if not why_not(t.game, each)), None)
        if not first:
            raise Refusal(why_not(t.game, strikes[0]))
        attacker = t.creature(first.attacker)
        if attacker.is_dead and not attacker.turn.last_blow:
            raise Refusal(f"{attacker.title} is dead.")
        if isinstance(self.original, Attack):
            attack = replace(self.original, weapon=first.weapon or self.original.weapon)
            attack.one(t, attacker, t.creature(first.target), title, strikes)
            return
        owed = [each for each in t.game.owed() if isinstance(each, CleavePrompt) and each.creature == attacker.id]
        if not owed:
            raise Refusal(f"{attacker.title} has no free attack now.")
        Cleave(owed[0].token, first.target).take(t, first.most_swings)
