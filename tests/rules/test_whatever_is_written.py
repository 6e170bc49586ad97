"""The editor offers every kind of effect with every trigger, in both games. Whatever is saved must be playable."""

from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest

from rules.clock.passing import PassTime
from rules.combat.powers import AnswerPower, SetPowers, UsePower
from rules.dice import Chance
from rules.engine import play
from rules.health.conditions import AddCondition
from rules.health.hit_points import ChangeHp
from rules.health.saves import RollSave
from rules.prep.own_conditions import SaveCondition
from rules.refusal import Refusal
from rules.roll_under.knacks import SetKnackPowers
from rules.state.effects import Effect, Power, Targets, Trigger
from rules.state.fight import PowerPrompt
from rules.visibility.view import view_for
from tests.rules.table import ANN, GM, PEOPLE, Scene, attack
from tests.rules.three_d6_table import ThreeD6Scene


class Dice(Random):
    def face(self, sides):
        return self.randint(1, sides)

    def token(self):
        return f"{self.getrandbits(40):x}"


def tried(s, dice, command):
    with suppress(Refusal):
        s.game = play(s.game, GM, command, Chance(dice, dice), PEOPLE).game


def answer_everything(s, dice, targets):
    """An answer may bring another question, but not for ever."""
    for _ in range(30):
        if not (prompt := next(iter(s.game.owed()), None)):
            return
        is_power = isinstance(prompt, PowerPrompt)
        tried(s, dice, AnswerPower(prompt.token, targets) if is_power else RollSave(prompt.token))
        if is_power:
            tried(s, dice, AnswerPower(prompt.token, skip=True))


def exercise(s, dice, hero):
    for command in (
        UsePower("orc", "odd", [hero]),
        UsePower(hero, "odd", ["orc"]),
        AddCondition([hero, "orc"], "odd", "1 round"),
        attack("orc", hero),
        attack(hero, "orc"),
        "time",
        ChangeHp("orc", "-99"),
        "time",
    ):
        tried(s, dice, PassTime(s.game.clock.token, "2 rounds") if command == "time" else command)
        answer_everything(s, dice, [hero])
    for reader in (GM, ANN):
        msgspec.json.encode(view_for(s.game, reader))


@pytest.mark.parametrize("kind", get_args(Effect), ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("is_bx", [True, False])
def test_nothing_that_is_saved_crashes_or_leaves_a_question_stuck(kind, is_bx):
    dice = Dice(kind.__name__)
    for trigger in [*get_args(Trigger), "use"]:
        s, hero = (Scene().foe(ac=9, hp=30), "fighter") if is_bx else (ThreeD6Scene().foe(hp=30), "brann")
        effect = kind(when=dice.choice(["now", "now", "each_round", "at_end"]))
        targets = Targets(who=dice.choice(["one", "self", "some", "none"]))
        save, duration = dice.choice(["", "death"]), dice.choice(["", "1 round"])
        power = Power(name="Odd", trigger=trigger, targets=targets, save=save, duration=duration, effects=(effect,))
        tried(s, dice, SetPowers("orc", (power,)))
        tried(s, dice, SaveCondition("Odd", effects=(effect,)))
        if is_bx:
            tried(s, dice, SetPowers(hero, (power,)))
        else:
            tried(s.teach(hero, "trait", "Odd"), dice, SetKnackPowers(hero, "odd", (power,)))
        exercise(s, dice, hero)
        assert not s.game.owed()
