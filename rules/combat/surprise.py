"""How an encounter opens."""

from rules.combat.readiness import SURPRISED_ON, surprised_on, warned_sides
from rules.combat.rounds import start_rounds, visible_sides
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.table.command import Command, Ids
from rules.table.system import Modifier
from rules.table.table import Table
from rules.table.wording import itemised, listed

RULE = "surprise"
REACTIONS = ((2, "attacks"), (5, "hostile"), (8, "uncertain"), (11, "indifferent"), (99, "friendly"))


def roll_reaction(t: Table, modifiers: list[Modifier]) -> str:
    roll = t.roll("2d6", secret=True, own=True, name="Reaction")
    total = roll.total + sum(each.value for each in modifiers)
    mood = next(words for most, words in REACTIONS if total <= most)
    t.say(f"Reaction: {mood}.", rule=RULE, to=GM_ONLY, working=[f"{roll.working}{itemised(modifiers)} = {total}"])
    return mood


class RollSurprise(Command):
    """Start a fight with surprise and distance. Sides in `aware` do not roll; those in `surprised` need not."""

    aware: Ids = []
    surprised: Ids = []
    outdoors: bool = False

    def run(self, t: Table) -> None:
        if t.game.fight:
            raise Refusal("A fight is already going on.")
        sides = visible_sides(t.game)
        if len(sides) < 2:
            raise Refusal("Surprise takes two sides that can be seen. Add or reveal foes first.", rule=RULE)
        warned = [side for side in warned_sides(t) if side not in self.surprised]
        rolls = {
            side: t.roll("1d6", own=True, name=f"{side}: surprise")
            for side in sides
            if side not in self.aware + self.surprised + warned
        }
        chances = {side: surprised_on(t, side, sides) for side in rolls}
        caught = [s for s in sides if s in self.surprised or (s in rolls and rolls[s].total <= chances[s])]
        dice, unit = ("2d6x10", "ft") if not self.outdoors else ("1d4x10" if caught else "4d6x10", "yards")
        if self.outdoors:
            t.hand.ask_now()
        distance = t.roll(dice, own=True, name="Distance")
        if caught == sides:
            verdict, caught = "Everyone is surprised, so nobody gains by it.", []
        else:
            verdict = f"Surprised: {listed(caught)}." if caught else "Nobody is surprised."
        working = [*(f"{side} {roll.working}" for side, roll in rolls.items()), f"Distance {distance}"]
        odd = [f"{side}: surprised on {chance} in 6" for side, chance in chances.items() if chance != SURPRISED_ON]
        odd += [f"{side}: warned by the noise at the door" for side in warned]
        t.say(f"{verdict} The sides are {distance.total} {unit} apart.", rule=RULE, working=working, secret=odd)
        start_rounds(t, caught)
