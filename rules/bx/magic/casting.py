"""Casting a spell: which of its uses, at whom, and setting that off."""

import re

from msgspec.structs import replace

from rules.bx.magic import spellbook
from rules.bx.monsters.spells import forget
from rules.bx.strike import touches
from rules.bx.tables import spell_named
from rules.effects.choices import check_choice, use_named, use_of
from rules.effects.outlines import is_area, with_caught
from rules.effects.powers import cause, count_use, set_off, uses_left
from rules.effects.seeing import sight_bar
from rules.effects.targets import aimed_at
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.bx import Adventurer, Spell
from rules.state.creature import Creature
from rules.state.effects import (
    Banish,
    Confuse,
    Cure,
    Damage,
    FillArea,
    Heal,
    Impose,
    Kill,
    Missiles,
    Power,
    Ruling,
    Targets,
)
from rules.table.durations import is_duration
from rules.table.system import Casting
from rules.table.table import Table
from rules.table.wording import listed

RULE = spellbook.RULE
TAGS = ("magic", "spell")
_NEVER_BY_DEFAULT = (Banish, Confuse, Damage, Heal, Kill)


def _with_range(spell: Spell, power: Power) -> Power:
    """An area with no range of its own takes the spell's. A circle as wide as that is round the caster."""
    targets, written = power.targets, re.match(r"(\d{1,4}) ?(?:ft|feet|['’])(?! around)", spell.range)
    if not targets.shape or targets.range or not written or targets.shape == "cone":
        return power
    feet = int(written[1])
    is_around = targets.shape == "circle" and targets.size >= feet
    return power if is_around else replace(power, targets=replace(targets, range=feet))


def powers_of_spell(spell: Spell) -> tuple[Power, ...]:
    """One with none runs its duration and goes to the GM. A use with no duration of its own takes the spell's."""
    duration = spell.duration * is_duration(spell.duration)
    if spell.powers:
        powers = (_with_range(spell, each) for each in spell.powers)
        return tuple(each if each.duration or not duration else replace(each, duration=duration) for each in powers)
    ruling = Ruling(spell.text[:400])
    effects = (Impose(), ruling) if duration else (ruling,)
    return (
        Power(targets=Targets(who="self" if spell.range == "self" else "some"), duration=duration, effects=effects),
    )


def as_casting(book: Book, spell: Spell) -> Casting:
    """A rescue names no use, so only the first counts for that."""
    powers = powers_of_spell(spell)
    heals = any(isinstance(effect, Heal) for effect in powers[0].effects)
    cures = any(isinstance(effect, Cure) and "poison" in effect.of for effect in powers[0].effects)
    return Casting(spell.key, spell.name, spell.range, heals, cures, [use_of(book, power) for power in powers])


def check_ready(t: Table, caster: Creature, key: str) -> None:
    spell = spell_named(t.book, key)
    if isinstance(caster.sheet, Adventurer):
        ready = spell in spellbook.castable(t.book, caster.sheet)
        t.require(ready, RULE, f"{caster.title} has no {spell.name} ready.")


def targets_of(
    t: Table, caster: Creature, spell: Spell, power: Power, chosen: list[Creature], hazard: Hazard
) -> list[Creature]:
    """With nobody chosen, a harmless spell falls on its caster, and one for an area on whoever is there."""
    if is_area(t.book, power, hazard.spot):
        return chosen
    choice, is_aimed = hazard.choice, bool(hazard.choice) or hazard.spot is not None
    targets, asks = power.targets, use_of(t.book, power).asks
    if asks == "weapon" and "/" in choice:
        chosen = [t.creature(choice.partition("/")[0])]
    if targets.with_user:
        chosen = [caster, *(each for each in chosen if each is not caster)]
    has_spot = asks == "spot" and (is_aimed or any(isinstance(effect, FillArea) for effect in power.effects))
    if not chosen and targets.who == "some" and has_spot:
        return []
    is_picky = (power.save and not power.willing) or targets.hit_dice or targets.only
    if not chosen and not is_picky and not any(isinstance(effect, _NEVER_BY_DEFAULT) for effect in power.effects):
        chosen = [caster]
    return aimed_at(t, caster, power, chosen, spell.name, RULE)


def _check_in_view(t: Table, caster: Creature, spell: Spell, power: Power, aimed: list[Creature]) -> None:
    picks_out = power.targets.who == "one" or any(isinstance(effect, Missiles) for effect in power.effects)
    for target in aimed if picks_out and spell.range != "touch" else ():
        if target.side != caster.side and (bar := sight_bar(t, caster, target)):
            t.require(bar.hidden, RULE, f"{caster.title} cannot see {target.title}: {bar.name.lower()}.")


def cast(
    t: Table,
    caster: Creature,
    key: str,
    targets: list[Creature],
    use: str = "",
    choice: str = "",
    aim: int | None = None,
    means: str = "",
) -> None:
    """`means` tells what it is cast from, if not from memory."""
    spell = spell_named(t.book, key)
    power = use_named(powers_of_spell(spell), use, caster, targets, spell.name)
    hazard = cause(t, caster, spell.name, shown_as="a spell" * (not caster.is_character), rule=RULE)
    hazard.choice, hazard.spot = choice.strip(), aim
    aimed = targets_of(t, caster, spell, power, with_caught(t, caster, power, targets, aim, spell.name), hazard)
    is_placed = is_area(t.book, power, aim)
    _check_in_view(t, caster, spell, power, [] if is_placed else aimed)
    check_choice(t, power, hazard, aimed)
    _count_use(t, caster, spell, power)
    if isinstance(caster.sheet, Adventurer) and not means:
        spellbook.spend(t.book, caster.sheet, spell)
    elif not means:
        forget(caster, key)
    seen = listed(each.title for each in aimed if each is not caster and not each.hidden)
    text = f"{caster.title} casts {hazard.name}{f' on {seen}' * bool(seen)}{f' from {means}' * bool(means)}."
    line = t.say(text, rule=RULE, about=caster, secret=[spell.name] * hazard.unknown)
    (line.secret if hazard.unknown else line.working).extend([power.name] * (len(spell.powers) > 1))
    if spell.needs_hit and not is_placed and t.game.fight and aimed and aimed[0].side != caster.side:
        dice = next((effect.dice for effect in power.effects if isinstance(effect, Damage)), "")
        if not touches(t, caster, aimed[0], dice, f"{spell.name}: damage"):
            return
    take_effect(t, caster, power, aimed, hazard)


def _count_use(t: Table, caster: Creature, spell: Spell, power: Power) -> None:
    if power.uses:
        named = replace(power, name=f"{spell.name}: {power.name}")
        left = uses_left(t.book, t.now, named, caster.used)
        t.require(left, RULE, f"{spell.name} cannot be cast in that way again this {power.per}.")
        count_use(t, named, caster.used)


def release(t: Table, user: Creature, key: str, targets: list[Creature], use: str = "", choice: str = "") -> None:
    """It refuses nothing, as what a potion holds may be a secret. Its drinker takes the caster's place."""
    spell = spell_named(t.book, key)
    powers = powers_of_spell(spell)
    named = [each for each in powers if use and use.casefold() in each.name.casefold()]
    power = use_named(named or powers, "", user, targets, spell.name)
    if power.targets.who in ("self", "none") and targets:
        user = targets[0]
    hazard = replace(cause(t, user, spell.name, rule=RULE), choice=choice.strip())
    take_effect(t, user, power, [] if power.targets.who == "none" else targets, hazard)


def take_effect(t: Table, caster: Creature, power: Power, aimed: list[Creature], hazard: Hazard) -> None:
    set_off(t, caster, power, aimed, replace(hazard, tags=(*hazard.tags, *TAGS)))
