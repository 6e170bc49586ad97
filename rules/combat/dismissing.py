"""Ending one's own spell early."""

from rules.health.conditions import lift
from rules.refusal import Refusal
from rules.state.afflictions import Condition
from rules.state.creature import Creature
from rules.table.command import Command, Id, Offer
from rules.table.table import STALE, Table


def _dismissible(creature: Creature) -> list[Condition]:
    own = (each for each in creature.conditions if each.source == creature.id and "dismissible" in each.tags)
    return [each for each in own if not each.hidden or not creature.is_character]


def dismissals(creature: Creature) -> list[Offer]:
    return [Offer(f"End {each.name.lower()}", DismissSpell(creature.id, each.id)) for each in _dismissible(creature)]


class DismissSpell(Command):
    """End a spell that its caster may end at will, with all that it made. It takes no action."""

    for_players = True
    creature: Id
    condition: Id

    def run(self, t: Table) -> None:
        caster = t.controlled(self.creature)
        own = next((each for each in _dismissible(caster) if each.id == self.condition), None)
        if not own:
            raise Refusal(STALE)
        # What was summoned goes first, or it would turn on its summoner.
        for other in [each for each in t.game.roster() if each is not caster]:
            for made in [each for each in other.conditions if (each.source, each.origin) == (caster.id, own.origin)]:
                lift(t, other, made)
        lift(t, caster, own)
