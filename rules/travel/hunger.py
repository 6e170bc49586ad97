"""What going without food or water does, day by day."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.effects.catalogue import new_condition
from rules.health.conditions import lift
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.table import Table
from rules.table.wording import listed

RULE = "starvation"


class Want(NamedTuple):
    name: Literal["hungry", "thirsty"]  # the first condition, and the field that counts its days
    lack: str
    worse: str  # the condition that follows
    worse_from: int  # days
    damage: str


HUNGER = Want("hungry", "food", "starving", 3, "1")
THIRST = Want("thirsty", "water", "parched", 2, "1d4")


def days_without(game: Game, creature: Creature, want: Want) -> int:
    """The GM ends the count by lifting the condition."""
    suffers = any(each.key in (want.name, want.worse) and not each.hidden for each in creature.conditions)
    return int(getattr(game.provisions, want.name).get(creature.id, 1)) if suffers else 0


def relieve(t: Table, creatures: list[Creature], want: Want) -> None:
    for creature in creatures:
        for condition in [each for each in creature.conditions if each.key in (want.name, want.worse)]:
            if not condition.hidden:
                lift(t, creature, condition)
    _count(t, want, {})


def go_without(t: Table, creatures: list[Creature], want: Want) -> None:
    """One more day of it. It never takes the last hit point, since whether they die is for the GM."""
    days = {each.id: days_without(t.game, each, want) + 1 for each in creatures}
    states: dict[str, list[str]] = {}
    for creature in creatures:
        condition = new_condition(t.book, want.worse if days[creature.id] >= want.worse_from else want.name)
        states.setdefault(condition.name.lower(), []).append(creature.title)
        if all(each.key != condition.key or each.hidden for each in creature.conditions):
            condition.id = t.token()
            others = (each for each in creature.conditions if each.key != want.name or each.hidden)
            creature.conditions = [*others, condition]
    for state, names in states.items():
        t.say(f"No {want.lack}: {listed(names)} {'are' if names[1:] else 'is'} {state}.", rule=RULE, story=True)
    for creature in creatures:
        if days[creature.id] >= want.worse_from and creature.hp > 1:
            roll = t.roll(want.damage)
            lost = min(roll.total, creature.hp - 1)
            creature.hp -= lost
            working = [f"Day {days[creature.id]} without", *[str(roll)] * (not want.damage.isdigit())]
            text = f"{creature.title} loses {lost} HP for want of {want.lack}."
            t.say(text, rule=RULE, about=creature, working=working, hp_change=-lost)
    _count(t, want, days)


def _count(t: Table, want: Want, days: dict[str, int]) -> None:
    counts = {each.id: days_without(t.game, each, want) for each in t.game.party()} | days
    t.game.provisions = replace(t.game.provisions, **{want.name: {key: n for key, n in counts.items() if n}})
