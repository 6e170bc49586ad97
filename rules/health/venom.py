"""Poison that works over time."""

from functools import partial

from rules.health.damage import hurt
from rules.health.death import slay
from rules.health.tick import Tick
from rules.log import EVERYONE, GM_ONLY
from rules.state.afflictions import Hazard, Venom
from rules.state.creature import Creature
from rules.table.system import Check
from rules.table.table import Table

RULE = "venom"


def begin(t: Table, creature: Creature, venom: Venom) -> None:
    venom.id = t.token(secret=True)
    venom.due = max(venom.due, t.now + t.book.round_seconds)
    creature.venoms.append(venom)
    to = GM_ONLY if venom.hidden else EVERYONE
    t.say(f"{creature.title} is poisoned.", kind="fall", rule=RULE, about=creature, to=to)


def ticks(creature: Creature, level: int) -> list[Tick]:
    return [
        Tick(
            f"{RULE} {venom.id}",
            "round",
            Hazard("poison", save=venom.save, modifier=venom.modifier, rule=RULE),
            partial(_resolve, venom),
            not_before=venom.due,
            secret=venom.hidden,
        )
        for venom in creature.venoms
    ]


def _resolve(venom: Venom, t: Table, creature: Creature, check: Check) -> None:
    venom.saves -= 1
    venom.due = t.now + venom.interval
    if not venom.saves:
        creature.venoms.remove(venom)
    to = GM_ONLY if venom.hidden else EVERYONE
    if check.passed:
        t.say(f"{creature.title} resists the poison.", rule=RULE, about=creature, to=to, check=check)
        return
    venom.hidden = False
    if not venom.dice:
        t.say(f"{creature.title} succumbs to poison.", kind="fall", rule=RULE, about=creature, check=check)
        slay(t, creature, venom.name, RULE)
        return
    roll, hit_dice = t.roll(venom.dice, secret=not creature.is_character), t.system.level(creature)
    damage = max(0, roll.total) * hit_dice
    sums = f"{roll.working}{f' × {hit_dice} HD' * (hit_dice > 1)} = {damage}"
    if creature.is_character:
        text, check.working = f"{creature.title} takes {damage} from poison.", [*check.working, sums]
    else:
        text, check.secret = f"{creature.title} suffers from poison.", [*check.secret, sums]
    told = -damage if creature.is_character else None
    t.say(text, kind="hit", rule=RULE, about=creature, check=check, hp_change=told)
    # Poison is no fresh wound to bandage.
    wounded = creature.wounded
    hurt(t, creature, damage, venom.name)
    creature.wounded = wounded
