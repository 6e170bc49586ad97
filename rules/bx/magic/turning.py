"""Turning the undead."""

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer, character_class
from rules.bx.monsters import hit_dice
from rules.bx.tables import TURNING
from rules.combat.turns import check_able, check_action, spend_action
from rules.effects.catalogue import new_condition
from rules.health.conditions import impose
from rules.health.death import slay
from rules.state.bx import StatBlock
from rules.table.command import Id
from rules.table.table import Table

RULE = "turn-undead"


def _result(level: int, monster: StatBlock) -> str:
    dice = hit_dice.level(monster.hd)
    if dice > 9 or "undead" not in monster.tags:
        return "-"
    column = min(dice, 7) if dice > 2 or (dice == 2 and monster.stars) else dice - 1
    return TURNING[min(max(level, 1), len(TURNING)) - 1][column]


class TurnUndead(BxCommand):
    """Try to turn the undead in sight. It reads alike whether or not there are any."""

    for_players = True
    creature: Id

    def check_allowed(self, t: Table) -> None:
        cleric = t.controlled(self.creature)
        sheet = adventurer(cleric)
        t.require(character_class(t.book, sheet).turns_undead, RULE, f"{cleric.title}'s class cannot turn the undead.")
        check_able(t, cleric)
        check_action(t, cleric)

    def run(self, t: Table) -> None:
        cleric = t.controlled(self.creature)
        sheet = adventurer(cleric)
        spend_action(t, cleric, "other")
        attempt, power = t.roll("2d6", own=True, name="Turning"), t.roll("2d6", own=True, name="Hit Dice turned")
        working = [f"Turning {attempt}", f"Hit Dice {power}"]
        t.say(f"{cleric.title} holds the holy symbol high.", rule=RULE, about=cleric, working=working)
        foes = [each for each in t.game.active() if each.side != cleric.side and not each.hidden]
        left, anyone = power.total, False
        for foe in sorted(foes, key=lambda each: t.system.level(each)):
            result = _result(sheet.level, foe.sheet) if isinstance(foe.sheet, StatBlock) else "-"
            level = t.system.level(foe)
            works = result in ("T", "D") or (result.isdigit() and attempt.total >= int(result))
            if works and (level <= left or not anyone) and not foe.condition("turned"):
                left, anyone = left - level, True
                if result == "D":
                    foe.hp = 0
                    slay(t, foe, "turning", RULE)
                else:
                    impose(t, foe, new_condition(t.book, "turned"), RULE)
        if not anyone:
            t.say("Nothing recoils.", rule=RULE)
