"""Draining levels and strength."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer, character_class
from rules.bx.magic.spellbook import fit_slots
from rules.bx.monsters import hit_dice
from rules.effects.lasting import strength
from rules.effects.registry import Landing, effect_rule
from rules.health.conditions import impose
from rules.health.death import slay
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import Condition
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.state.effects import Drain, Modify
from rules.table.command import Id
from rules.table.table import Table
from rules.table.wording import counted

RULE = "energy-drain"


def drain(t: Table, creature: Creature, levels: int, *, halfway: bool = True) -> None:
    was = t.system.level(creature)
    if was <= levels:
        t.say(f"{creature.title} is drained of all life.", kind="fall", rule=RULE, about=creature)
        slay(t, creature, "energy drain", RULE)
        return
    lost = min(creature.max_hp * levels // was, creature.max_hp - 1)
    creature.max_hp -= lost
    creature.hp = min(creature.hp, creature.max_hp)
    if isinstance(creature.sheet, StatBlock):
        hd = str(was - levels)
        creature.sheet = replace(creature.sheet, hd=hd, thac0=hit_dice.thac0(hd), saves=hit_dice.saves(hd))
        t.say(f"{creature.title} is drained.", kind="fall", rule=RULE, about=creature, secret=[f"HD {was} → {hd}"])
        return
    sheet = adventurer(creature)
    kind = character_class(t.book, sheet)
    sheet.level -= levels
    sheet.xp = (kind.at(sheet.level).xp + kind.at(sheet.level + halfway).xp) // 2
    fit_slots(t.book, sheet)
    working = [f"Maximum HP {creature.max_hp + lost} → {creature.max_hp}; XP {sheet.xp:,}"]
    t.say(
        f"{creature.title} is drained to level {sheet.level}.",
        kind="fall",
        rule=RULE,
        about=creature,
        working=working,
        story=True,
    )


def _words(book: Book, effect: Drain) -> str:
    return f"drains {counted(effect.amount, 'level') if effect.what == 'level' else f'{effect.amount} STR'}"


@effect_rule(Drain, _words)
def drained(t: Table, landing: Landing, effect: Drain) -> None:
    target, sheet = landing.target, landing.target.sheet
    if effect.what == "level" and isinstance(sheet, Adventurer | StatBlock):
        drain(t, target, effect.amount, halfway=effect.xp == "halfway")
    elif isinstance(sheet, Adventurer):
        loss = Condition(
            f"STR −{effect.amount}", until=landing.hazard.until, effects=(Modify(strength=-effect.amount),)
        )
        impose(t, target, loss, RULE, stacks=True)
        if strength(t.book, target, sheet.abilities["str"]) <= 0:
            slay(t, target, "the loss of all strength", RULE)
    else:
        t.say(f"For you to rule on: {target.title} has no {effect.what} to drain.", rule=RULE, about=target, to=GM_ONLY)


class DrainEnergy(BxCommand):
    """Take levels from a character."""

    creature: Id
    levels: Annotated[int, Meta(ge=1, le=36)] = 1

    def check_allowed(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if creature.is_dead:
            raise Refusal(f"{creature.title} has no life left to drain.")

    def run(self, t: Table) -> None:
        drain(t, t.creature(self.creature), self.levels)
