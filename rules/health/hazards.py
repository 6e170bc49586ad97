"""One-off saves: a breath, a spell, a poisoned cup, or a save that the GM simply asks for."""

from rules.effects.registry import Landing, land
from rules.health import swallowed_poison
from rules.health.damage import spoil_spell
from rules.health.tick import owe_save
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.effects import Damage, Impose
from rules.table.command import Bonus, Command, Id, Ids, Words
from rules.table.durations import roll_duration
from rules.table.system import Check
from rules.table.table import Table

# What the GM's own threat counts as, for resistances, if its name has the word.
_NATURES = ("fire", "cold", "lightning", "acid", "drowning")


def expose(t: Table, creature: Creature, hazard: Hazard, *, secret: bool = False) -> None:
    """Players roll their own saves. Monsters' saves, and secret ones, are rolled at once."""
    if creature.is_dead:
        return
    if not hazard.save:
        suffer(t, creature, hazard, None)
    elif creature.is_character and not secret:
        owe_save(t, creature, hazard)
    else:
        suffer(t, creature, hazard, t.system.save(t, creature, hazard, secret=secret, own=False), secret=secret)


def suffer(t: Table, creature: Creature, hazard: Hazard, check: Check | None, *, secret: bool = False) -> None:
    passed = check is not None and check.passed
    if check:
        outcome = "saves against" if passed else "fails the save against"
        to = GM_ONLY if secret else EVERYONE
        t.say(f"{creature.title} {outcome} {hazard.name}.", rule=hazard.rule, about=creature, to=to, check=check)
        if not passed and not secret:
            spoil_spell(t, creature)
    if hazard.swallowed and not passed:
        swallowed_poison.begin(t, creature, "poison")
    land(t, Landing(hazard, creature, t.game.creatures.get(hazard.source), passed, secret))


class Threaten(Command):
    """Ask for saves, openly or in secret, with any damage or condition that follows from them."""

    creatures: Ids
    save: Id = ""
    name: Words = ""
    modifier: Bonus = 0
    magical: bool = False
    damage: Words = ""
    halves: bool = False
    condition: Words = ""
    duration: Words = ""
    secret: bool = False

    def run(self, t: Table) -> None:
        creatures = [each for each in t.creatures(self.creatures) if not each.is_dead]
        if not creatures:
            raise Refusal("Choose who it threatens, among the living.")
        if self.save and self.save not in t.system.saves:
            raise Refusal(f"The saves are: {', '.join(t.system.saves)}.")
        if not (self.save or self.damage or self.condition):
            raise Refusal("Choose a save, or give some damage or a condition.")
        name = self.name or (t.system.saves[self.save].lower() if self.save else "harm")
        tags = (*["magic"] * self.magical, *(word for word in _NATURES if word in name.lower().split()))
        hazard = Hazard(name, self.save, self.modifier, magical=self.magical, tags=tags)
        working = []
        if self.damage:
            roll = t.roll(self.damage, secret=True, own=True, name="Damage")
            working = [f"Damage {roll}"]
            if roll.total > 0:
                hazard.effects = (Damage(str(min(roll.total, 9_999)), on_save="half" if self.halves else "none"),)
        if self.condition:
            hazard.until = t.now + roll_duration(t, self.duration, secret=True) if self.duration else None
            hazard.effects += (Impose(self.condition[:60]),)
        unseen = self.secret or all(each.hidden for each in creatures)
        text = f"The GM calls for saves against {name}." if self.save else f"{name.capitalize()} strikes."
        t.say(text, rule="saves", secret=working, to=GM_ONLY if unseen else EVERYONE)
        for creature in creatures:
            expose(t, creature, hazard, secret=self.secret)
