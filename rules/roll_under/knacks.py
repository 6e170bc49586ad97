"""What a trait, a manoeuvre or a spell does."""

from msgspec.structs import replace

from rules.effects.vetting import check_powers, check_told_apart
from rules.refusal import Refusal
from rules.roll_under.numbers import RollUnderCommand, hero
from rules.state.effects import Powers, Trigger
from rules.state.roll_under import KnackKind
from rules.table.command import Bonus, Id
from rules.table.table import STALE, Table

# A trait's powers may have any trigger.
_TRIGGERS: dict[KnackKind, Trigger] = {"manoeuvre": "hit", "low_spell": "use", "high_spell": "use"}


class SetKnackPowers(RollUnderCommand):
    """Say what one of a hero's traits, manoeuvres or spells does. A manoeuvre's powers go off when it hits."""

    creature: Id
    knack: Id
    powers: Powers = ()
    modifier: Bonus | None = None

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        knack = next((each for each in hero(creature).knacks if each.id == self.knack), None)
        if not knack:
            raise Refusal(STALE)
        knack.powers = tuple(
            replace(each, name=each.name or knack.name, trigger=_TRIGGERS.get(knack.kind, each.trigger))
            for each in self.powers
        )
        check_powers(t, knack.powers)
        check_told_apart(knack.powers)
        knack.modifier = knack.modifier if self.modifier is None else self.modifier
        t.note_edit(creature, f"changed what {knack.name} does")
