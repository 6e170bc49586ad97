"""Levels that are only lent."""

from msgspec.structs import replace

from rules.bx.characters import abilities, numbers
from rules.bx.tables import class_named
from rules.effects.kinds.condition import carry
from rules.effects.registry import Landing, effect_rule
from rules.log import GM_ONLY
from rules.state.afflictions import Condition
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.state.effects import Heroism, Modify
from rules.table.table import Table

# Up to each level, how many are lent.
_LENT = ((0, 4), (3, 3), (7, 2), (10, 1))
_LAST_HIT_DIE = 9


def _fade(t: Table, hero: Creature, condition: Condition) -> None:
    """Wounds come out of the lent hit points first."""
    hero.max_hp = max(1, hero.max_hp - sum(each.hit_points for each in condition.effects if isinstance(each, Heroism)))
    hero.hp = min(hero.hp, hero.max_hp)


@effect_rule(Heroism, lambda book, effect: "lends a warrior up to 4 levels", end=_fade)
def heroism(t: Table, landing: Landing, effect: Heroism) -> None:
    hero, sheet = landing.target, landing.target.sheet
    own = numbers.character_class(t.book, sheet) if isinstance(sheet, Adventurer) else None
    lent = next((more for most, more in _LENT if isinstance(sheet, Adventurer) and sheet.level <= most), 0)
    is_heroic = any(isinstance(each, Heroism) for condition in hero.conditions for each in condition.effects)
    if not own or not isinstance(sheet, Adventurer) or not lent or own.spell_list or own.thief_skills or is_heroic:
        t.say(f"{hero.title} gains no levels.", rule=landing.hazard.rule, about=hero, to=GM_ONLY)
        return
    kind = own if sheet.level else class_named(t.book, "fighter")
    was, now, gained = own.at(sheet.level), kind.at(sheet.level + lent), 0
    for level in range(sheet.level + 1, sheet.level + lent + 1):
        if level <= _LAST_HIT_DIE:
            gained += max(1, t.roll(f"1d{kind.hit_die}").total + abilities.modifier(sheet.abilities["con"]))
        else:
            gained += _fixed(kind.at(level).hit_dice) - _fixed(kind.at(level - 1).hit_dice)
    saves = [
        Modify(saves=old - new, against=(save, *["poison"] * (save == "death")))
        for save, old, new in zip(numbers.SAVES, was.saves, now.saves, strict=True)
    ]
    carry(t, landing, replace(effect, hit_points=gained), Modify(attack=was.thac0 - now.thac0), *saves, name="Heroic")
    hero.max_hp, hero.hp = hero.max_hp + gained, hero.hp + gained * (hero.hp > 0)
    t.entries[-1].working.append(f"As level {sheet.level + lent}, with {gained} more HP")


def _fixed(hit_dice: str) -> int:
    return int(hit_dice.partition("+")[2] or 0)
