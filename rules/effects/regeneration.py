"""Healing each round that is slow to start, or that cannot close some wounds."""

from collections.abc import Set

from rules.effects.lasting import lasting, matches
from rules.state.creature import Creature
from rules.state.effects import Heal
from rules.table.table import Table


def note_wound(t: Table, creature: Creature, amount: int, tags: Set[str]) -> None:
    """Before the hit points go. A searing blow that fells it leaves nothing to grow back."""
    found = [effect for effect, _ in lasting(t.book, creature, Heal) if effect.after or effect.unless]
    if not found:
        return
    creature.seared = min(creature.seared, creature.max_hp - creature.hp)
    if creature.hp + creature.seared >= creature.max_hp:
        creature.hurt_at = t.now
    if any(matches(effect.unless, tags) for effect in found):
        creature.seared = creature.max_hp if amount >= creature.hp else creature.seared + amount


def can_regain(t: Table, creature: Creature, effect: Heal) -> int:
    """The most that this round's healing could restore."""
    if creature.hp <= 0 or (effect.after and t.now < creature.hurt_at + effect.after * t.book.round_seconds):
        return 0
    return max(0, creature.max_hp - creature.hp - creature.seared * bool(effect.unless))
