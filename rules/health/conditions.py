"""Conditions, open or hidden, with durations on the game clock."""

from copy import copy

from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import Condition
from rules.state.creature import Creature
from rules.table.command import Bonus, Command, Id, Ids, Name, Words
from rules.table.durations import roll_duration, span
from rules.table.table import STALE, Table

HELPLESS = ("asleep", "held", "paralysed", "petrified", "unconscious")
SUGGESTED = ("Blind", "Invisible", "Exhausted", "Prone", "Charmed", "Afraid", *map(str.capitalize, HELPLESS))
MOST = 30


def impose(t: Table, creature: Creature, condition: Condition, rule: str = "conditions") -> None:
    condition = copy(condition)
    condition.id = t.token(secret=condition.hidden or creature.hidden)
    condition.helpless = condition.name.lower() in HELPLESS
    # A hidden one must not push out an open one of the same name: its going would show.
    same = (condition.name.lower(), condition.hidden)
    others = [each for each in creature.conditions if (each.name.lower(), each.hidden) != same]
    if sum(each.hidden == condition.hidden for each in others) >= MOST:
        raise Refusal(f"{creature.title} already has {MOST} conditions.")
    creature.conditions = [*others, condition]
    length = [] if condition.until is None else [f"For {span(t.book, condition.until - t.now)}"]
    t.say(
        f"{creature.title}: {condition.name}.",
        rule=rule,
        about=creature,
        to=GM_ONLY if condition.hidden else EVERYONE,
        working=length if creature.is_character else (),
        secret=() if creature.is_character else length,
    )


def lift(t: Table, creature: Creature, condition: Condition) -> None:
    creature.conditions.remove(condition)
    to = GM_ONLY if condition.hidden else EVERYONE
    t.say(f"{creature.title}: {condition.name} ends.", rule="conditions", about=creature, to=to)


def expire(t: Table) -> None:
    for creature in t.game.roster():
        for condition in list(creature.conditions):
            if condition.until is not None and condition.until <= t.now:
                lift(t, creature, condition)


class AddCondition(Command):
    """Put a condition on creatures. Its modifiers help when positive."""

    creatures: Ids
    name: Name
    duration: Words = ""
    hidden: bool = False
    attack: Bonus = 0
    defence: Bonus = 0
    saves: Bonus = 0

    def run(self, t: Table) -> None:
        if not self.creatures:
            raise Refusal("Choose who it affects.")
        until = t.now + roll_duration(t, self.duration, secret=True) if self.duration else None
        condition = Condition(
            self.name, until=until, hidden=self.hidden, attack=self.attack, defence=self.defence, saves=self.saves
        )
        for creature in t.creatures(self.creatures):
            impose(t, creature, condition)


class _OnCondition(Command):
    creature: Id
    condition: Id

    def find(self, t: Table) -> tuple[Creature, Condition]:
        creature = t.creature(self.creature)
        for condition in creature.conditions:
            if condition.id == self.condition:
                return creature, condition
        raise Refusal(STALE)


class RemoveCondition(_OnCondition):
    """End a condition."""

    def run(self, t: Table) -> None:
        lift(t, *self.find(t))


class RevealCondition(_OnCondition):
    """Show a hidden condition to the players."""

    def run(self, t: Table) -> None:
        creature, condition = self.find(t)
        if not condition.hidden:
            raise Refusal(STALE)
        creature.conditions.remove(condition)
        condition.hidden = False
        impose(t, creature, condition)
