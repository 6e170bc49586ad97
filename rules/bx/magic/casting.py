"""What a spell does once it is cast."""

from collections.abc import Callable

from rules.bx.magic import spellbook
from rules.bx.monsters import hit_dice
from rules.bx.tables import spell_named
from rules.combat.first_aid import CLEAN, USED
from rules.exploration.examining import holds_secret, party_items, tell_of_items
from rules.exploration.light import kindle
from rules.gear.packs import new_item, stow_regardless
from rules.gear.wares import ware
from rules.health.damage import heal_by_magic
from rules.health.hazards import expose
from rules.health.poison import cure_poison
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.bx import Adventurer, Spell, StatBlock
from rules.state.creature import Creature
from rules.state.effects import Damage, Impose, Kill, Modify
from rules.table.durations import is_duration, roll_duration
from rules.table.table import Table
from rules.table.wording import listed

RULE = spellbook.RULE
Effect = Callable[[Table, Creature, Spell, list[Creature]], None]


def needs_target(spell: Spell) -> bool:
    harms = spell.damage or spell.missiles or spell.save or spell.hit_dice
    return bool(harms or spell.heals or spell.special == "neutralise")


def check_ready(t: Table, caster: Creature, key: str) -> None:
    spell = spell_named(t.book, key)
    if isinstance(caster.sheet, Adventurer):
        ready = spell in spellbook.castable(t.book, caster.sheet)
        t.require(ready, RULE, f"{caster.title} has no {spell.name} ready.")


def cast(t: Table, caster: Creature, key: str, targets: list[Creature]) -> None:
    spell = spell_named(t.book, key)
    if isinstance(caster.sheet, Adventurer):
        spellbook.spend(t.book, caster.sheet, spell)
    targets = [caster] if spell.range == "self" else [each for each in targets if each.is_active]
    if needs_target(spell) and not targets:
        raise Refusal(f"Choose a living target for {spell.name}.", rule=RULE)
    if spell.range == "touch":
        t.require(len(targets) <= 1, RULE, f"{spell.name} touches one creature.")
    seen = [each.title for each in targets if each is not caster and not each.hidden]
    at = f" on {listed(seen)}" if seen else ""
    if caster.is_character:
        t.say(f"{caster.title} casts {spell.name}{at}.", rule=RULE, about=caster)
    else:
        t.say(f"{caster.title} casts a spell{at}.", rule=RULE, about=caster, secret=[spell.name])
    take_effect(t, caster, spell, targets)


def release(t: Table, user: Creature, key: str, targets: list[Creature]) -> None:
    take_effect(t, user, spell_named(t.book, key), targets)


def take_effect(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    SPECIAL.get(spell.special, _heal if spell.heals else _missiles if spell.missiles else affect)(
        t, caster, spell, targets
    )


def _heal(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    for target in targets:
        heal_by_magic(t, caster, target, spell.heals, RULE)


def _neutralise(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    for target in targets:
        cure_poison(t, target)


def _purify(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    cleaned = 0
    for pack in (t.game.stash, *(each.pack for each in t.game.party())):
        while (used := pack.find(USED)) and (clean := ware(t.book, CLEAN)):
            pack.items.remove(used)
            stow_regardless(t, pack, new_item(t, clean, used.count))
            cleaned += used.count
    if cleaned:
        t.say(f"Used bandages made clean: {cleaned}.", rule="first-aid")


def _hazard(t: Table, caster: Creature, spell: Spell, dice: str) -> Hazard:
    name = spell.name if caster.is_character else "a spell"
    hazard = Hazard(name, spell.save, spell.save_modifier, RULE, magical=True, tags=("magic", "spell"))
    hazard.effects = (Kill(),) * spell.kills
    if dice:
        roll = t.roll(dice, own=True, name=f"{spell.name}: damage", secret=not caster.is_character)
        hazard.effects += (Damage(str(max(1, roll.total)), on_save="half" if spell.halves else "none"),)
        announcement = t.entries[-1]
        (announcement.working if caster.is_character else announcement.secret).append(f"Damage {roll}")
    return hazard


def _missiles(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    count = 1 + 2 * ((t.system.level(caster) - 1) // 5)
    hazards = [_hazard(t, caster, spell, spell.damage) for _ in range(count)]
    for place, hazard in enumerate(hazards):
        expose(t, targets[place % len(targets)], hazard)


def _add_condition(t: Table, caster: Creature, spell: Spell, hazard: Hazard, aimed: bool) -> None:
    timed = is_duration(spell.duration)
    if not spell.condition and (spell.kills or spell.duration == "instant" or not (timed or aimed)):
        return
    level, secret = t.system.level(caster), not caster.is_character
    hazard.until = t.now + roll_duration(t, spell.duration, level=level, secret=secret) if timed else None
    # A monster's spell keeps its name to itself, unless its effect is there to see.
    hazard.effects += (Impose(spell.condition or spell.name, hidden=secret and not spell.condition),)
    modifier = Modify(
        attack=spell.attack,
        damage=spell.damage_bonus,
        defence=spell.defence,
        saves=spell.saves,
        extra_damage=spell.extra_damage,
        blows=("magic",) * bool(spell.extra_damage),
        infravision=60 * (spell.name == "Infravision"),
        grants=("read_languages",) * (spell.name == "Read Languages"),
    )
    hazard.effects += (modifier,) * (modifier != Modify())
    for ac, against in zip(spell.ward or (), ("missile", "melee"), strict=False):
        hazard.effects += (Modify(armour_class=ac, against=(against,)),)


def affect(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    dice = spell.damage
    if spell.damage_per_level:
        count, _, sides = dice.partition("d")
        dice = f"{min(int(count) * t.system.level(caster), 200)}d{sides}"
    hazard = _hazard(t, caster, spell, dice)
    hazard.modifier += spell.lone_save_modifier * (len(targets) == 1)
    affected = _overcome(t, caster, spell, targets) if spell.hit_dice else targets or [caster]
    _add_condition(t, caster, spell, hazard, aimed=bool(targets))
    for target in affected:
        expose(t, target, hazard)


def _overcome(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> list[Creature]:
    """The weakest go first, for as many Hit Dice as are rolled. The undead are untouched."""
    roll = t.roll(spell.hit_dice, own=True, name=f"{spell.name}: Hit Dice", secret=not caster.is_character)
    announcement = t.entries[-1]
    (announcement.working if caster.is_character else announcement.secret).append(f"Hit Dice {roll}")
    left, affected = roll.total, []
    for target in sorted(targets, key=lambda each: t.system.level(each)):
        sheet, level = target.sheet, t.system.level(target)
        plus = hit_dice.split(sheet.hd)[1] if isinstance(sheet, StatBlock) else 0
        if level > spell.most_hit_dice or (isinstance(sheet, StatBlock) and "undead" in sheet.tags):
            continue
        at_the_limit = level == spell.most_hit_dice and plus > 0 and not spell.kills
        if (plus == 1 and len(targets) == 1) if at_the_limit else level <= left:
            left -= level
            affected.append(target)
    return affected


def _light(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    bearer = next(iter(targets), caster)
    if not bearer.is_character:
        affect(t, caster, spell, targets)
    elif is_duration(spell.duration):
        seconds = roll_duration(t, spell.duration, level=t.system.level(caster))
        kindle(t, bearer, "Light spell", LIGHT_FEET, seconds)
    else:
        kindle(t, bearer, spell.name, 2 * LIGHT_FEET, None)


def _detect(t: Table, caster: Creature, spell: Spell, targets: list[Creature]) -> None:
    affect(t, caster, spell, targets)
    if caster.is_character:
        tell_of_items(t, "magic", [item for item in party_items(t.game) if holds_secret(item, "magic")])


LIGHT_FEET = 15
SPECIAL: dict[str, Effect] = {"neutralise": _neutralise, "purify": _purify, "light": _light, "detect": _detect}
