"""The spells, powers and items that someone could use in a rehearsal, each judged by its effects alone."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.bx.magic.casting import powers_of_spell
from rules.bx.tables import spell_named
from rules.combat.actions import Cast
from rules.combat.item_use import UseItem
from rules.combat.powers import UsePower, usable_powers
from rules.effects.catalogue import condition_kinds
from rules.effects.items import is_unknown, usable
from rules.effects.lasting import matches
from rules.effects.registry import effects_in
from rules.gear.wares import ware_of
from rules.roll_under.fighting import spells_of
from rules.state import effects as fx
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.state.effects import Effect, Power
from rules.state.roll_under import Hero
from rules.table.command import Command

Purpose = Literal["heal", "harm", "summon", "strengthen"]
Source = Literal["power", "spell", "item", "potion"]
_HARMFUL = (fx.Damage, fx.Kill, fx.Envenom, fx.Drain, fx.Banish, fx.Confuse)


class Option(NamedTuple):
    source: Source
    key: str
    power: Power
    purpose: Purpose
    level: int = 0

    def command(self, user: Creature, targets: list[Creature]) -> Command:
        ids = [each.id for each in targets]
        if self.source == "power":
            return UsePower(user.id, self.key, ids)
        if self.source == "spell":
            return Cast(user.id, self.key, ids, self.power.name)
        return UseItem(user.id, self.key, use=self.power.name, targets=ids)


def _disables(book: Book, effect: Effect) -> bool:
    if not isinstance(effect, fx.Impose):
        return False
    kind = condition_kinds(book).get(effect.condition.lower())
    return not {"act", "attack", "subdued"}.isdisjoint((*effect.bars, *((*kind.bars, *kind.tags) if kind else ())))


def _strengthens(effect: Effect) -> bool:
    if isinstance(effect, fx.Modify):
        more = max(effect.attack, effect.damage, effect.defence, effect.attacks_times - 1, effect.damage_times - 1)
        return more > 0 or bool(effect.extra_damage) or effect.armour_class is not None
    return isinstance(effect, fx.Might | fx.Heroism | fx.Images)


def purpose_of(book: Book, power: Power) -> Purpose | None:
    """None for one that is no help in a straight fight, or that needs a door, a form or the like chosen."""
    effects, who = list(effects_in(book, power)), power.targets.who
    if power.targets.wants_dead or any(each.asks not in ("", "spot") for each in effects):
        return None
    if any(isinstance(each, _HARMFUL) or _disables(book, each) for each in effects):
        return "harm" if who in ("one", "some") else None
    if any(isinstance(each, fx.Heal) and not each.lasts for each in effects):
        return "heal"
    if any(isinstance(each, fx.Summon) and not (each.hostile or each.rebels) for each in effects):
        return "summon"
    return "strengthen" if who != "none" and any(map(_strengthens, effects)) else None


def _judged(book: Book, source: Source, key: str, powers: list[Power], level: int = 0) -> Iterator[Option]:
    for power in powers:
        purpose = purpose_of(book, power)
        # A potion's harm would fall on its drinker.
        if purpose and (source, purpose) != ("potion", "harm"):
            yield Option(source, key, power, purpose, level)


def _spells(book: Book, creature: Creature) -> Iterator[Option]:
    sheet = creature.sheet
    if isinstance(sheet, Hero):
        for knack in spells_of(sheet):
            yield from _judged(book, "spell", knack.id, list(knack.powers), knack.kind == "high_spell")
    elif isinstance(sheet, Adventurer | StatBlock):
        keys = sheet.spells if isinstance(sheet, StatBlock) else [each.spell for each in sheet.prepared]
        for spell in (spell_named(book, key) for key in dict.fromkeys(keys)):
            yield from _judged(book, "spell", spell.key, list(powers_of_spell(spell)), spell.level)


def _items(book: Book, creature: Creature) -> Iterator[Option]:
    for item in creature.pack.items:
        is_potion = ware_of(book, item).kind == "potion"
        if (is_potion or item.truth) and not is_unknown(item) and not (item.truth and item.truth.cursed):
            yield from _judged(book, "potion" if is_potion else "item", item.id, usable(book, item))


def repertoire(book: Book, creature: Creature) -> list[Option]:
    """In the order in which they are tried: its own powers, its spells from the highest down, and its items."""
    own = (power for power in usable_powers(creature) if power.trigger == "use")
    return [
        *(option for power in own for option in _judged(book, "power", power.name, [power])),
        *sorted(_spells(book, creature), key=lambda option: -option.level),
        *_items(book, creature),
    ]


def guard_against(book: Book, owner: Creature, power: Power) -> Power | None:
    """What the GM can call for that keeps a power off, as looking away does a gaze."""
    for guard in (each for each in owner.sheet.powers if each.trigger == "called" and not each.save):
        kinds = (condition_kinds(book).get(each.condition) for each in guard.effects if isinstance(each, fx.Impose))
        effects = (*guard.effects, *(effect for kind in kinds if kind for effect in kind.effects))
        if any(isinstance(each, fx.Resist) and matches(each.to, set(power.tags)) for each in effects):
            return guard
    return None
