"""Powers that go off by themselves, and conditions that act or end as play goes on."""

from collections.abc import Callable, Set
from typing import NamedTuple

from msgspec.structs import replace

from rules.effects.lasting import Origin, matches, powers_of
from rules.effects.powers import RULE, cause, count_use, set_off, uses_left
from rules.effects.registry import Landing, happens, land
from rules.effects.resistance import HARM
from rules.effects.targets import can_affect
from rules.gear.enchantments import can_work, spend_charge
from rules.health.conditions import end_on, lift
from rules.health.hazards import expose
from rules.log import GM_ONLY
from rules.state.afflictions import Condition, Hazard
from rules.state.creature import Creature
from rules.state.effects import Damage, Effect, Heal, Power, Rise, Trigger
from rules.state.fight import PowerPrompt
from rules.table.table import Table

# What kinds of effect keep up with after every command.
FOLLOW_UPS: list[Callable[[Table], None]] = []


class Hit(NamedTuple):
    attacker: Creature
    target: Creature
    attack: str  # its name
    item: str
    tags: Set[str]
    natural: int = 0  # none in a game with no d20
    margin: int = 0
    ammunition: str = ""


def go_off(
    t: Table,
    owner: Creature,
    power: Power,
    origin: Origin,
    aimed: list[Creature],
    choice: str = "",
    aim: int | None = None,
) -> None:
    """With no question asked. A monster's power is named for what anyone would see; an unknown item's is not."""
    count_use(t, power, origin.item.used if origin.item else owner.used)
    if origin.item and power.trigger != "worn":
        spend_charge(t, origin.item)
    name = power.name or origin.label
    shown_as = (origin.item.name.lower() if origin.item else name.lower()) if origin.secret else ""
    set_off(t, owner, power, aimed, replace(cause(t, owner, name, shown_as=shown_as), choice=choice, spot=aim))


def _band(t: Table, creature: Creature) -> list[Creature]:
    """Those of its kind and side who are still standing."""
    return [
        each for each in t.game.active() if (each.name, each.side) == (creature.name, creature.side) and not each.fall
    ]


def _is_pointless(t: Table, owner: Creature, power: Power, other: Creature | None) -> bool:
    """The GM is spared a question, or a line, about a power that is meant for nobody who is here."""
    if power.band and owner is not next((each for each in _band(t, owner) if not each.hidden), owner):
        return True
    if power.targets.who == "some" and not owner.is_character:
        return not any(each.side != owner.side and can_affect(t, power, each) for each in t.game.active())
    picky = power.targets.who == "one" and (power.ask or power.targets.only)
    return bool(picky and other and not can_affect(t, power, other))


def fire(
    t: Table, owner: Creature, power: Power, origin: Origin, other: Creature | None = None, attack: str = ""
) -> None:
    """One that needs a judgement, or targets that the trigger does not give, is put to the GM."""
    if origin.item and not can_work(t, owner, origin.item):
        return
    used = origin.item.used if origin.item else owner.used
    if uses_left(t.book, t.now, power, used) == 0 or _is_pointless(t, owner, power, other):
        return
    if other and power.targets.who == "one" and not can_affect(t, power, other):
        t.say(f"{other.title} is not affected by {power.name.lower() or origin.label}.", rule=RULE, to=GM_ONLY)
        return
    if not happens(t, power.chance):
        return
    aimed = {"self": [owner], "none": [], "one": [other] if other else None}.get(power.targets.who)
    if aimed is not None and not power.ask:
        go_off(t, owner, power, origin, aimed, attack)
        return
    targets = [each.id for each in aimed or ()]
    asked = [(each.creature, each.power, each.targets) for each in t.game.owed() if isinstance(each, PowerPrompt)]
    if (owner.id, power, targets) not in asked:
        key, item = t.token(secret=True), origin.item.id if origin.item else ""
        t.game.prompts[key] = PowerPrompt(
            id=key, token=t.token(secret=True), creature=owner.id, order=0, power=power, item=item, targets=targets
        )


def _lands(power: Power, hit: Hit, by: Set[str]) -> bool:
    if (power.attacks and not matches(power.attacks, by)) or matches(power.unless, by):
        return False
    least = ((power.natural, hit.natural), (power.margin, hit.margin))
    return not (power.natural or power.margin) or any(0 < needed <= got for needed, got in least)


def _hits_so_far(t: Table, power: Power, hit: Hit) -> int:
    pair = (hit.attacker.id, hit.target.id)
    names = (name for attacker, target, name in t.hits.values() if (attacker, target) == pair)
    return sum(not power.attacks or matches(power.attacks, set(name.split())) for name in names)


def after_hit(t: Table, hit: Hit, *, harmed: bool = True) -> None:
    """A blow that its target shrugs off carries nothing, but has still struck."""
    # A natural 20's second hit is the same paw again.
    is_fresh = len(t.strikes) not in t.hits
    t.hits[len(t.strikes)] = (hit.attacker.id, hit.target.id, hit.attack)
    using = (hit.item, hit.ammunition)
    for power, origin in list(powers_of(t.book, hit.attacker, "hit", using)) if harmed else ():
        with_it = not (origin.wielded and origin.item) or origin.item.id in using
        enough = power.hits == 1 or (is_fresh and _hits_so_far(t, power, hit) == power.hits)
        matters = not hit.target.is_dead or power.targets.who == "self"
        if with_it and enough and matters and _lands(power, hit, {*hit.attack.split(), *hit.tags}):
            fire(t, hit.attacker, power, origin, hit.target, hit.attack)
    for power, origin in list(powers_of(t.book, hit.attacker, "kills")) if hit.target.is_dead else ():
        if not (origin.wielded and origin.item) or origin.item.id == hit.item:
            fire(t, hit.attacker, power, origin)
    for power, origin in list(powers_of(t.book, hit.target, "struck")):
        reached = hit.target if power.targets.who == "self" else hit.attacker
        if not reached.is_dead and _lands(power, hit, {*hit.tags, HARM}):
            fire(t, hit.target, power, origin, hit.attacker)


def after_blast(t: Table, target: Creature, tags: Set[str]) -> None:
    """Damage that is no blow has no attacker in reach. It sets off only a power that names it."""
    for power, origin in list(powers_of(t.book, target, "struck")):
        named = matches(power.attacks, {*tags, HARM}) and not matches(power.unless, tags)
        # Damage that answered damage could go on for ever.
        answers = power.targets.who == "self" and any(isinstance(each, Damage) for each in power.effects)
        if named and not answers and not target.is_dead and power.targets.who != "one":
            fire(t, target, power, origin)


def after_attack(t: Table, attacker: Creature) -> None:
    for creature in t.game.creatures.values():
        for condition in list(creature.conditions):
            if "source_attacks" in condition.ends and _shares_source(t, condition, attacker):
                lift(t, creature, condition)
    for power, origin in list(powers_of(t.book, attacker, "attacks")) if attacker.is_active else ():
        fire(t, attacker, power, origin)


def _shares_source(t: Table, condition: Condition, creature: Creature) -> bool:
    source = t.game.creatures.get(condition.source)
    return source is not None and (source.name, source.side) == (creature.name, creature.side)


def on_arrival(t: Table, creature: Creature) -> None:
    for power, origin in list(powers_of(t.book, creature, "arrives")):
        fire(t, creature, power, origin)


def recurring(t: Table, creature: Creature) -> list[Hazard]:
    """What acts on a creature each round, as a hazard for each effect."""
    found = [
        later(condition, effect)
        for condition in creature.conditions
        for effect in condition.effects
        if effect.when == "each_round"
    ]
    for power, origin in powers_of(t.book, creature, "always"):
        for effect in power.effects:
            if effect.when == "each_round":
                hazard = cause(t, creature, power.name or origin.label, shown_as="something" * origin.secret)
                found.append(replace(hazard, save=effect.save, tags=power.tags, effects=(_now(effect),), recurs=True))
    return found


def _now(effect: Effect) -> Effect:
    return replace(effect, when="now")


def later(condition: Condition, effect: Effect) -> Hazard:
    """One of a condition's effects, now that its time has come."""
    return Hazard(
        "something" if condition.hidden else condition.name.lower(),
        effect.save,
        rule=RULE,
        true_name=condition.name,
        source=condition.source,
        level=condition.level,
        unknown=condition.hidden,
        tags=condition.tags,
        effects=(_now(effect),),
        recurs=effect.when == "each_round",
    )


def something_recurs(t: Table) -> bool:
    """Healing does nothing for the unhurt."""
    return any(
        0 < creature.hp < creature.max_hp or not isinstance(hazard.effects[0], Heal)
        for creature in t.game.creatures.values()
        if creature.is_active
        for hazard in recurring(t, creature)
    )


def play_recurring(t: Table) -> None:
    for creature in list(t.game.active()):
        for hazard in recurring(t, creature):
            expose(t, creature, hazard, secret=hazard.unknown)


def expire_conditions(t: Table) -> None:
    for creature in t.game.roster():
        for condition in list(creature.conditions):
            if condition.until is not None and condition.until <= t.now and condition in creature.conditions:
                lift(t, creature, condition)
                for effect in condition.effects:
                    if effect.when == "at_end" and isinstance(effect, Rise):
                        land(t, Landing(later(condition, effect), creature, creature))
                    elif effect.when == "at_end":
                        expose(t, creature, later(condition, effect), secret=condition.hidden)


def begin_round(t: Table, *, first: bool) -> None:
    """No time has passed when the first begins."""
    if not first:
        play_recurring(t)
    expire_conditions(t)
    for key, prompt in list(t.game.prompts.items()):
        if isinstance(prompt, PowerPrompt) and prompt.power.trigger == "round":
            del t.game.prompts[key]
    for creature in list(t.game.active()):
        if not creature.hidden and not creature.fall:
            for power, origin in list(powers_of(t.book, creature, "round")):
                fire(t, creature, power, origin)


def _once_while(t: Table, creature: Creature, trigger: Trigger, holds: bool) -> None:
    """Fire when `holds` becomes true, and not again until it has been false."""
    mark = f"on {trigger}"
    if not holds:
        creature.used.pop(mark, None)
    elif mark not in creature.used and (found := list(powers_of(t.book, creature, trigger))):
        creature.used[mark] = (0, 1)
        for power, origin in found:
            fire(t, creature, power, origin)


def _is_released(t: Table, condition: Condition) -> bool:
    source = t.game.creatures.get(condition.source)
    if "source_falls" in condition.ends and (not source or not source.is_active or source.fall):
        return True
    # One who is still hidden must not be what keeps it going, which would give them away.
    band = (each for each in _band(t, source) if each is source or not each.hidden) if source else ()
    if "band_falls" in condition.ends and not any(band):
        return True
    if not condition.tied_to:
        return False
    return not (source and source.is_active and any(each.id == condition.tied_to for each in source.conditions))


def follow_up(t: Table) -> None:
    """After any command: meetings, falls, and what a fall or the end of a fight sets free."""
    game = t.game
    for task in FOLLOW_UPS:
        task(t)
    for creature in list(game.creatures.values()):
        if not creature.used and creature.is_plain:
            continue
        if creature.sheet.powers or creature.is_character:
            _once_while(t, creature, "met", creature.is_active and not creature.hidden)
            _once_while(
                t, creature, "zero_hp", creature.hp <= 0 and creature.is_present and creature.seared < creature.max_hp
            )
        for condition in list(creature.conditions):
            if condition.source and _is_released(t, condition):
                lift(t, creature, condition)
        if creature.conditions and not game.fight:
            end_on(t, creature, "fight")
    for key, prompt in list(game.prompts.items()):
        if isinstance(prompt, PowerPrompt):
            owner, lasts = game.creatures.get(prompt.creature), prompt.power.trigger in ("zero_hp", "struck")
            risen = owner and prompt.power.trigger == "zero_hp" and owner.hp > 0
            if not owner or not owner.is_present or risen or (owner.is_dead and not lasts):
                del game.prompts[key]
