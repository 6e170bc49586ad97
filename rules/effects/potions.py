"""Drinking a potion, and what comes of drinking two."""

from msgspec.structs import replace

from rules.effects.items import RULE, is_unknown, item_cause, usable
from rules.effects.lasting import matches
from rules.effects.powers import count_use, set_off, uses_left
from rules.health.conditions import impose, lift
from rules.log import GM_ONLY
from rules.state.afflictions import UNTIMED, Condition, Hazard
from rules.state.clock import TURN
from rules.state.creature import Creature
from rules.state.effects import Cure, Detect, Heal, Power
from rules.state.items import Item
from rules.table.durations import roll_duration
from rules.table.table import Table

POTION = "potion"
SICK_FOR = 3 * TURN


def _has_work(t: Table, power: Power, drinker: Creature) -> bool:
    """A potion does the first of its powers that has something to do. Its uses are the drinker's, not the bottle's."""
    if power.effects and all(isinstance(each, Cure) for each in power.effects):
        wanted = [tag for each in power.effects if isinstance(each, Cure) for tag in each.of]
        return drinker.hp > 0 and any(matches(wanted, {*each.tags}) and not each.hidden for each in drinker.conditions)
    return uses_left(t.book, t.now, power, drinker.used) != 0


def _working(drinker: Creature) -> list[Condition]:
    return [each for each in drinker.conditions if POTION in each.tags and each.source == drinker.id]


def _sicken(t: Table, drinker: Creature) -> None:
    t.say(f"The potions do not mix, and neither works on {drinker.title}.", rule="potions", about=drinker, story=True)
    for creature in list(t.game.creatures.values()):
        for condition in list(creature.conditions):
            if POTION in condition.tags and condition.source == drinker.id and condition in creature.conditions:
                lift(t, creature, condition)
    impose(t, drinker, Condition("Sick", until=t.now + SICK_FOR, bars=("act",), tags=("sickness",)), "potions")


def _lend(t: Table, drinker: Creature, power: Power | None, hazard: Hazard, duration: str) -> None:
    """The drinker is under the potion for its time, and may use `power` meanwhile."""
    if not _working(drinker):
        until = t.now + roll_duration(t, duration, secret=True)
        made = Condition(hazard.true_name, until=until, hidden=hazard.unknown, tags=hazard.tags, source=drinker.id)
        impose(t, drinker, made, "potions")
    for condition in _working(drinker)[:1] if power else ():
        assert power
        drinker.used.pop(power.name, None)
        condition.powers = (replace(power, tags=(*power.tags, *hazard.tags)),)


def drink(t: Table, giver: Creature, drinker: Creature, item: Item, chosen: list[Creature], choice: str) -> None:
    """A power over others falls on the `chosen`. With nobody chosen, it waits to be used."""
    powers = usable(t.book, item)
    if not powers:
        if item.truth and is_unknown(item) and item.truth.note:
            t.say(f"For you to rule on: {item.true_name}. {item.truth.note}", to=GM_ONLY)
        return
    power = next((each for each in powers if _has_work(t, each, drinker)), powers[-1])
    if power.duration and _working(drinker):
        _sicken(t, drinker)
        return
    count_use(t, power, drinker.used)
    # Healing from another's hand is a rescue.
    heals = not power.duration and any(isinstance(each, Heal) for each in power.effects)
    user = giver if heals else drinker
    hazard = replace(item_cause(t, user, item, power), choice=choice.strip(), rule="rescue" if heals else RULE)
    hazard.tags = ("magic", POTION, UNTIMED)
    t.entries[-1].secret += [item.true_name] * hazard.unknown
    outward = power.targets.who == "some"
    aimed = [each for each in chosen if each.is_active] if outward else [drinker] * (power.targets.who != "none")
    if aimed or not (outward and power.duration):
        set_off(t, user, power, aimed, hazard)
    if power.duration and outward:
        _lend(t, drinker, None if aimed else replace(power, uses=1, per="ever"), hazard, power.duration)
    elif power.duration and any(isinstance(each, Detect) for each in power.effects):
        _lend(t, drinker, replace(power, duration=""), hazard, power.duration)
