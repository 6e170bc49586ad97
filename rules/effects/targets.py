"""Which of the creatures that a power is aimed at it can affect."""

from msgspec.structs import replace

from rules.effects.lasting import granted, matches
from rules.effects.resistance import is_immune
from rules.effects.throwing import throw
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.effects import Power, Targets
from rules.table.table import Table


def kinds_of(t: Table, creature: Creature) -> set[str]:
    return {*t.system.kinds(t.book, creature), *granted(t.book, creature)}


def aimed_at(t: Table, user: Creature, power: Power, chosen: list[Creature], name: str, rule: str) -> list[Creature]:
    """Refuses only for what anyone can see."""
    who = power.targets.who
    if who in ("self", "none"):
        return [user] if who == "self" else []
    wants_dead = power.targets.wants_dead
    found = [each for each in chosen if each.is_present and each.is_dead == wants_dead]
    if not found:
        raise Refusal(f"Choose a {'dead' if wants_dead else 'living'} target for {name}.", rule=rule)
    t.require(who == "some" or len(found) == 1, rule, f"{name} affects one creature.")
    return found


def suits(t: Table, targets: Targets, creature: Creature) -> bool:
    """Whether it is of a kind and a size that can be affected. Players may not know the answer."""
    if targets.only or targets.never:
        kinds = kinds_of(t, creature) | ({"dead"} if creature.is_dead else set())
        if (targets.only and not matches(targets.only, kinds)) or matches(targets.never, kinds):
            return False
    if targets.below_half and creature.hp * 2 >= creature.max_hp:
        return False
    hit_dice = t.system.hit_dice(creature)
    return hit_dice >= targets.least_hd and (not targets.most_hd or hit_dice <= targets.most_hd)


def can_affect(t: Table, power: Power, creature: Creature) -> bool:
    return suits(t, power.targets, creature) and not is_immune(t.book, creature, set(power.tags))


def affected(t: Table, targets: Targets, hazard: Hazard, aimed: list[Creature]) -> list[Creature]:
    """Where Hit Dice are limited, the weakest go first. Where numbers are, the first chosen do.

    Of those caught on a map, the hidden get only what the others leave, and their number changes no roll.
    """
    on_map = hazard.spot is not None
    if not on_map and len(aimed) == 1 and targets.most_hd < t.system.hit_dice(aimed[0]) <= targets.lone_hd:
        if targets.hit_dice:
            # They are thrown all the same, or their absence would tell its Hit Dice.
            _amount(t, hazard, "Hit Dice", targets.hit_dice)
        targets = replace(targets, most_hd=0, hit_dice="")
    found = [each for each in aimed if suits(t, targets, each) and not is_immune(t.book, each, set(hazard.tags))]
    if targets.once_a_day:
        found = [each for each in found if not each.times_today(hazard.true_name, t.game.clock.day)]
        for creature in found:
            creature.count_today(hazard.true_name, t.game.clock.day)
    found.sort(key=lambda each: on_map and each.hidden)
    if targets.most and (on_map or len(aimed) > 1):
        found = found[: _amount(t, hazard, "creatures", targets.most)]
    if not targets.hit_dice:
        return found
    left, within = _amount(t, hazard, "Hit Dice", targets.hit_dice), []
    for creature in sorted(found, key=lambda each: (on_map and each.hidden, t.system.level(each))):
        if (left := left - t.system.level(creature)) >= 0:
            within.append(creature)
    return within


def _amount(t: Table, hazard: Hazard, label: str, dice: str) -> int:
    if dice == "level":
        return hazard.level
    return int(dice) if dice.isdecimal() else throw(t, hazard, label, dice).total
