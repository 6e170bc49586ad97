"""What a monster's hit does besides damage, and what cannot hurt it."""

from rules.bx.characters.numbers import character_class
from rules.bx.monsters.drain import drain
from rules.bx.swing import Swing
from rules.health.hazards import expose
from rules.health.poison import Poison
from rules.log import GM_ONLY
from rules.state import bx
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.effects import Impose
from rules.table.durations import roll_duration
from rules.table.system import Blow
from rules.table.table import Table

NEEDS_NO_ROLL = ("gaze", "breath", "song", "magic", "spell", "group spell", "lightning bolt", "swarm")
# The save, the condition and how long it lasts.
_CONDITIONS = {
    "paralysis": ("paralysis", "Paralysed", "2d4 turns"),
    "petrification": ("paralysis", "Petrified", ""),
    "charm": ("spells", "Charmed", ""),
}
_LESSER_POISONS = {"sick": "Sick", "dance": "Dancing"}


def shrugs_off(swing: Swing) -> bool:
    """Only characters' weapons are judged. Between monsters it is the GM's call."""
    sheet = swing.target.sheet
    if not isinstance(sheet, bx.StatBlock) or not sheet.harmed_only_by or not swing.attacker.is_character:
        return False
    return swing.effects.tags.isdisjoint(sheet.harmed_only_by)


def afflict(t: Table, attacker: Creature, target: Creature, blow: Blow) -> None:
    monster = attacker.sheet
    if not isinstance(monster, bx.StatBlock) or target.is_dead:
        return
    unplayed = [] if blow.damage or blow.effects else [blow.name]
    for effect in dict.fromkeys(blow.effects):
        if effect == "poison":
            _poison(t, monster.poison or bx.Poison(), target)
        elif effect == "energy_drain" and isinstance(target.sheet, bx.Adventurer):
            drain(t, target, blow.effects.count(effect))
        elif effect not in _CONDITIONS:
            unplayed.append(effect.replace("_", " "))
        elif not _is_immune(t, target, monster):
            _threaten(t, target, effect, *_CONDITIONS[effect])
    if unplayed:
        t.say(f"For you to rule on: {attacker.title}'s {', '.join(unplayed)}.", rule="saves", to=GM_ONLY)


def _is_immune(t: Table, target: Creature, monster: bx.StatBlock) -> bool:
    return (
        isinstance(target.sheet, bx.Adventurer) and monster.name.lower() in character_class(t.book, target.sheet).immune
    )


def _threaten(t: Table, target: Creature, name: str, save: str, condition: str, lasts: str, modifier: int = 0) -> None:
    until = t.now + roll_duration(t, lasts, secret=True) if lasts else None
    expose(t, target, Hazard(name, save, modifier, effects=(Impose(condition),), until=until))


def _poison(t: Table, poison: bx.Poison, target: Creature) -> None:
    if poison.effect == "death":
        Poison(creatures=[target.id], modifier=poison.modifier, onset=poison.onset).afflict(t, target)
    else:
        condition = _LESSER_POISONS.get(poison.effect, "Poisoned")
        _threaten(t, target, "poison", "poison", condition, poison.lasts, poison.modifier)
