"""Energy drain."""

from typing import Annotated

from msgspec import Meta

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer, character_class
from rules.bx.magic.spellbook import fit_slots
from rules.health.death import slay
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.table.command import Id
from rules.table.table import Table

RULE = "energy-drain"


def drain(t: Table, creature: Creature, levels: int) -> None:
    sheet = adventurer(creature)
    kind, was = character_class(t.book, sheet), sheet.level
    if was <= levels:
        t.say(f"{creature.title} is drained of all life.", kind="fall", rule=RULE, about=creature)
        slay(t, creature, "energy drain", RULE)
        return
    sheet.level -= levels
    sheet.xp = (kind.at(sheet.level).xp + kind.at(sheet.level + 1).xp) // 2
    lost = min(creature.max_hp * levels // was, creature.max_hp - 1)
    creature.max_hp -= lost
    creature.hp = min(creature.hp, creature.max_hp)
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
