"""Losing and regaining hit points."""

from collections.abc import Callable, Set

from rules.effects.regeneration import note_wound
from rules.health import bleeding_out, coma, dying, mortal_wound
from rules.health.conditions import end_on
from rules.health.death import slay
from rules.log import EVERYONE, GM_ONLY
from rules.state.creature import Creature
from rules.table.table import Table

_FALLS_AGAIN = ("stabilised", "stable", "coma")
AT_ZERO_HP: dict[str, Callable[[Table, Creature, int, str], None]] = {
    "bleeding": bleeding_out.begin,
    "mortal": mortal_wound.begin,
    "coma": coma.begin,
    "dead": lambda t, creature, blow, cause: slay(t, creature, cause),
}


def hurt(
    t: Table, creature: Creature, amount: int, cause: str, *, earlier: int = 0, tags: Set[str] = frozenset()
) -> None:
    """Deal damage, after the caller has logged it. `earlier` is damage that was part of the same wound."""
    if amount <= 0:
        return
    spoil_spell(t, creature)
    end_on(t, creature, "hurt")
    note_wound(t, creature, amount, tags)
    creature.wounded = True
    dying.lose_hp(t, creature, amount)
    if creature.hp <= 0 and (not creature.fall or creature.fall.kind in _FALLS_AGAIN):
        _fall(t, creature, amount + earlier, cause)


def _fall(t: Table, creature: Creature, blow: int, cause: str) -> None:
    fight = t.game.fight
    if fight and len(fight.acting) > 1 and creature.side in fight.acting and not creature.fall:
        creature.turn.last_blow = True
    if creature.is_character or creature.falls:
        AT_ZERO_HP[t.book.choice("zero-hp")](t, creature, blow, cause)
    else:
        slay(t, creature, cause)


def spoil_spell(t: Table, caster: Creature) -> None:
    turn = caster.turn
    if turn.spell and not turn.action and not turn.spell_lost:
        turn.spell_lost = True
        t.system.lose_spell(t, caster, turn.spell)
        to = EVERYONE if caster.is_character else GM_ONLY
        t.say(f"{caster.title} loses the declared spell.", rule="spellcasting", about=caster, to=to)


def heal(t: Table, creature: Creature, amount: int) -> int:
    """Restore hit points, and return how many came back. It is treatment even where there is no room for any."""
    if creature.is_dead or amount <= 0:
        return 0
    gained = max(0, min(amount, creature.max_hp - creature.hp))
    creature.hp += gained
    if creature.hp > 0 and creature.fall and creature.fall.kind != "poisoned":
        creature.fall = None
    return gained


def needs_rescue(t: Table, creature: Creature) -> bool:
    bleeding = creature.fall is not None and creature.fall.kind == "bleeding"
    return bleeding or dying.is_dying(creature, t.system.level(creature))


def rescue(t: Table, creature: Creature) -> None:
    heal(t, creature, 1 - creature.hp)


def healing_of(patient: Creature) -> str:
    return f"{patient.title}: healing"


def heal_by_magic(t: Table, healer: Creature, patient: Creature, dice: str, rule: str) -> None:
    """A potion or a spell. From another's hand it rescues the bleeding, at exactly 1 HP."""
    if healer is not patient and needs_rescue(t, patient):
        rescue(t, patient)
        t.say(f"{patient.title} is rescued, at 1 HP.", kind="heal", rule="rescue", about=patient, story=True)
        return
    roll = t.roll(dice, own=True, secret=patient.hidden, name=healing_of(patient))
    was_stabilised, gained = patient.is_stabilised, heal(t, patient, roll.total)
    # What a monster regained would tell how much it had lost.
    told = patient.is_character and (gained or not was_stabilised)
    text = f"{patient.title} regains {gained} HP." if told else f"{patient.title} is healed."
    t.say(text, kind="heal", rule=rule, about=patient, working=[str(roll)], hp_change=gained if told else None)


def set_hp(t: Table, creature: Creature, hp: int) -> None:
    """Write a number in by hand. Above 0 it stands anyone up, even the dead."""
    lost, creature.hp = creature.hp - hp, hp
    if hp > 0 and creature.fall and creature.fall.kind != "poisoned":
        creature.fall = None
    elif hp <= 0 < lost and (not creature.fall or creature.fall.kind in _FALLS_AGAIN):
        _fall(t, creature, lost, "wounds")
