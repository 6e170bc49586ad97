"""Which rule a lethal poison follows, and its cure."""

from typing import Annotated

from msgspec import Meta

from rules.dice import parse
from rules.effects.resistance import is_immune
from rules.health import swallowed_poison, venom
from rules.health.hazards import expose
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import Hazard, Venom
from rules.state.creature import Creature
from rules.state.effects import Kill
from rules.table.command import Bonus, Command, Ids, Words
from rules.table.durations import roll_duration
from rules.table.table import Table


class Poison(Command):
    """Give creatures a lethal poison, under the campaign's rule for it."""

    creatures: Ids
    swallowed: bool = False
    modifier: Bonus = 0
    onset: Words = ""
    interval: Words = "1 round"
    saves: Annotated[int, Meta(ge=1, le=50)] = 3
    dice: Words = "1d4"
    hidden: bool = False

    def run(self, t: Table) -> None:
        creatures = [each for each in t.creatures(self.creatures) if not each.is_dead]
        if not creatures:
            raise Refusal("Choose who is poisoned, among the living.")
        if parse(self.dice).term.bounds()[1] > 999:
            raise Refusal("Keep a poison's dice under 1,000.")
        for creature in creatures:
            self.afflict(t, creature)

    def afflict(self, t: Table, creature: Creature, save: str = "poison") -> None:
        if is_immune(t.book, creature, {"poison"}):
            t.say(f"{creature.title} is not affected by poison.", rule=venom.RULE, about=creature, to=GM_ONLY)
            return
        rule = t.book.choice("poison")
        at_once = Hazard("poison", save=save, modifier=self.modifier, rule=venom.RULE, tags=("poison",))
        if self.swallowed and rule.startswith("drop"):
            at_once.swallowed, at_once.rule = True, swallowed_poison.RULE
            expose(t, creature, at_once, secret=self.hidden)
        elif rule.endswith("die") and not self.onset:
            at_once.effects = (Kill(),)
            expose(t, creature, at_once, secret=self.hidden)
        else:
            due = t.now + roll_duration(t, self.onset or "1 round", secret=True)
            interval = roll_duration(t, self.interval, secret=True)
            saves, dice = (1, "") if rule.endswith("die") else (self.saves, self.dice)
            venom.begin(t, creature, Venom("poison", due, interval, saves, dice, self.modifier, self.hidden, save=save))


def cure_poison(t: Table, creature: Creature) -> None:
    """The same words whether or not there was any, since some poison is hidden."""
    creature.venoms = []
    swallowed_poison.cure(creature)
    t.say(f"{creature.title} is free of poison.", kind="heal", rule=swallowed_poison.RULE, about=creature)
