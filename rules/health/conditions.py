"""Conditions, open or hidden, with durations on the game clock."""

from copy import copy

from rules.effects.catalogue import new_condition
from rules.effects.registry import RULES
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import UNTIMED, Condition
from rules.state.creature import Creature
from rules.state.effects import Ending, Modify
from rules.table.command import Bonus, Command, Id, Ids, Name, Words
from rules.table.durations import roll_duration, span
from rules.table.table import STALE, Table

MOST = 30


def impose(
    t: Table, creature: Creature, condition: Condition, rule: str = "conditions", *, stacks: bool = False
) -> None:
    condition = copy(condition)
    condition.id = t.token(secret=condition.hidden or creature.hidden)
    # A hidden one must not push out an open one of the same name: its going would show.
    same = (condition.name.lower(), condition.hidden)
    others = [each for each in creature.conditions if stacks or (each.name.lower(), each.hidden) != same]
    if sum(each.hidden == condition.hidden for each in others) >= MOST:
        # It may come from a save or a round's end, which must not be held up.
        t.say(f"{creature.title} already has {MOST} conditions.", rule=rule, about=creature, to=GM_ONLY)
        return
    creature.conditions = [*others, condition]
    is_told = creature.is_character and UNTIMED not in condition.tags
    length = [] if condition.until is None else [f"For {span(t.book, condition.until - t.now)}"]
    t.say(
        f"{creature.title}: {condition.name}.",
        rule=rule,
        about=creature,
        to=GM_ONLY if condition.hidden else EVERYONE,
        working=length if is_told else (),
        secret=() if is_told else length,
    )


def lift(t: Table, creature: Creature, condition: Condition) -> None:
    if condition not in creature.conditions:
        return  # it went with another
    creature.conditions.remove(condition)
    to = GM_ONLY if condition.hidden else EVERYONE
    t.say(f"{creature.title}: {condition.name} ends.", rule="conditions", about=creature, to=to)
    for effect in condition.effects:
        if end := RULES[type(effect)].end:
            end(t, creature, condition)


def end_on(t: Table, creature: Creature, ending: Ending) -> None:
    for condition in [each for each in creature.conditions if ending in each.ends]:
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
        condition = new_condition(t.book, self.name)
        condition.until, condition.hidden = until, self.hidden
        if self.attack or self.defence or self.saves:
            condition.effects += (Modify(attack=self.attack, defence=self.defence, saves=self.saves),)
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
