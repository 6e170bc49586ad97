"""How an encounter opens."""

from rules.combat.readiness import SURPRISED_ON, surprised_on, warned_sides
from rules.combat.rounds import start_rounds, visible_sides
from rules.dice.formula import Roll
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


def judge_surprise(t: Table, rolls: dict[str, Roll], sides: list[str]) -> tuple[list[str], list[str]]:
    """The sides that their rolls leave surprised, and for the GM, each chance that is not the usual one."""
    chances = {side: surprised_on(t, side, sides) for side in rolls}
    odd = [f"{side}: surprised on {chance} in 6" for side, chance in chances.items() if chance != SURPRISED_ON]
    return [side for side, roll in rolls.items() if roll.total <= chances[side]], odd


def surprise_verdict(caught: list[str], sides: list[str]) -> tuple[str, list[str]]:
    """In words, with the sides that lose a round."""
    if caught == sides:
        return "Everyone is surprised, so nobody gains by it.", []
    return f"Surprised: {listed(caught)}." if caught else "Nobody is surprised.", caught


def surprise_working(rolls: dict[str, Roll], distance: Roll) -> list[str]:
    return [*(f"{side} {roll.working}" for side, roll in rolls.items()), f"Distance {distance}"]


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
        unwary, odd = judge_surprise(t, rolls, sides)
        caught = [side for side in sides if side in self.surprised or side in unwary]
        dice, unit = ("2d6x10", "ft") if not self.outdoors else ("1d4x10" if caught else "4d6x10", "yards")
        if self.outdoors:
            t.hand.ask_now()
        distance = t.roll(dice, own=True, name="Distance")
        verdict, caught = surprise_verdict(caught, sides)
        working = surprise_working(rolls, distance)
        odd += [f"{side}: warned by the noise at the door" for side in warned]
        t.say(f"{verdict} The sides are {distance.total} {unit} apart.", rule=RULE, working=working, secret=odd)
        start_rounds(t, caught)
