"""What lasting effects make of one blow, in either game."""

from typing import NamedTuple

from rules.effects.lasting import in_play, lasting, matches, means, terms
from rules.effects.protection import is_on_the_sheet
from rules.effects.resistance import MIGHTY, needs_magic
from rules.effects.seeing import sight_bar
from rules.effects.targets import kinds_of
from rules.gear.wares import ware_of
from rules.state.afflictions import Condition
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Damage, Modify
from rules.state.items import Item, Ware
from rules.table.system import Blow, Modifier, Weapon
from rules.table.table import Table

MIGHTY_HIT_DICE = 5


class BlowEffects(NamedTuple):
    item: Item | None
    tags: set[str]  # what the blow counts as, for resistances
    to_hit: list[Modifier]
    damage: list[Modifier]
    defence: list[Modifier]  # the target's
    armour_class: int | None  # the target's, at worst
    times: int
    hidden_times: int
    unseen: Condition | None  # what keeps the attacker from seeing the target
    harmless: bool  # as holy water is to the living


def item_behind(attacker: Creature, blow: Blow) -> Item | None:
    return next((item for item in attacker.pack.items if item.id == blow.item), None)


def extra_damage(book: Book, attacker: Creature, blow: Blow) -> dict[str, str]:
    """The further dice that a player knows to throw, by the name of their roll."""
    found = in_play(book, attacker, blow=blow)
    known = [each for each in found if each[0].extra_damage and not (each[1].secret and attacker.is_character)]
    return {f"{at.label} damage{f' {n}' * (n > 1)}": effect.extra_damage for n, (effect, at) in enumerate(known, 1)}


def _is_harmless(t: Table, kind: Ware, target: Creature) -> bool:
    if not kind.harms and not kind.spares:
        return False
    effects = (effect for power in target.sheet.powers for effect in power.effects)
    fiery = any(isinstance(effect, Damage) and effect.type == "fire" for effect in effects)
    kinds = kinds_of(t, target) | ({"fire_attack"} if fiery else set())
    return matches(kind.spares, kinds) or bool(kind.harms and not matches(kind.harms, kinds))


def blow_effects(t: Table, attacker: Creature, target: Creature, weapon: Weapon, blow: Blow) -> BlowEffects:
    item, tags = item_behind(attacker, blow), {"weapon", "missile" if weapon.missile else "melee"}
    for used in (each for each in attacker.pack.items if each.id in (blow.item, blow.ammunition)):
        tags |= {*ware_of(t.book, used).qualities} - {"melee", "missile"}
        tags |= {"magic"} if used.truth and used.truth.magic else set()
    tags |= means([blow.name])
    if not attacker.is_character and (t.system.level(attacker) >= MIGHTY_HIT_DICE or needs_magic(t.book, attacker)):
        tags.add(MIGHTY)
    unseen = sight_bar(t, attacker, target)
    harmless = item is not None and _is_harmless(t, ware_of(t.book, item), target)
    if target.is_plain and not any(lasting(t.book, attacker, Modify, (blow.item, blow.ammunition))):
        return BlowEffects(item, tags, [], [], [], None, times=1, hidden_times=1, unseen=unseen, harmless=harmless)
    mine = in_play(t.book, attacker, tags | kinds_of(t, target), blow)
    tags |= {tag for effect, _ in mine for tag in effect.blows}
    theirs = in_play(t.book, target, tags | kinds_of(t, attacker))
    return BlowEffects(
        item,
        tags,
        terms(mine, lambda effect: effect.attack),
        terms(mine, lambda effect: effect.damage),
        terms((each for each in theirs if not is_on_the_sheet(*each)), lambda effect: effect.defence),
        min((effect.armour_class for effect, _ in theirs if effect.armour_class is not None), default=None),
        max((effect.damage_times for effect, origin in mine if not origin.secret), default=1),
        max((effect.damage_times for effect, _ in mine), default=1),
        unseen,
        harmless,
    )
