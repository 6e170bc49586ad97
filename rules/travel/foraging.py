"""Food from the land: gathered on the way, or hunted for a day."""

from msgspec.structs import replace

from rules.combat.foes import LEAVING
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.wilds import Sighting
from rules.table.command import Command, Id
from rules.table.table import STALE, Table
from rules.table.wording import counted
from rules.travel import larder
from rules.travel.day_hooks import ON_THE_MARCH, Day
from rules.travel.meals import lay_in
from rules.travel.sightings import habitat_of, let_go, sight, sighting_named

RULE = "foraging"
CHANCE = 1  # in 6
MEALS_A_DIE = 6


def meat_on(t: Table, beast: Creature) -> int:
    return MEALS_A_DIE * t.system.level(beast)


def meat_of_one(t: Table, sighting: Sighting) -> int:
    return MEALS_A_DIE * t.level_of(sighting.troops[0].sheet)


def _forage(t: Table, day: Day) -> bool:
    game = t.game
    if not (t.book.on(larder.RULE) and game.provisions.forages) or larder.is_boarded(game):
        return False
    if day.doing == "forced" or day.flying or day.believed.terrain == "sea":
        return False
    roll = t.roll("1d6")
    working = [f"{roll.working}, {CHANCE} in 6"]
    if roll.total > CHANCE:
        t.say("The foragers find nothing.", rule=RULE, working=working)
        return False
    meals = t.roll("1d6")
    lay_in(t, meals.total)
    t.say(f"The foragers find {counted(meals.total, 'meal')}.", rule=RULE, working=[*working, f"Meals {meals}"])
    return False


def _hunt(t: Table, day: Day) -> bool:
    if day.doing != "hunt":
        return False
    roll = t.roll("1d6")
    finds = roll.total <= CHANCE
    text = "The hunters come upon game." if finds else "The hunters find no game."
    t.say(text, rule=RULE, working=[f"{roll.working}, {CHANCE} in 6"])
    if finds:
        sight(t, t.system.roaming(t, habitat_of(t.game, day.land), quarry=True), [], quarry=True)
    return finds


def _butcher(t: Table, leaving: list[Creature], field_held: bool) -> None:
    hunted = {key for each in t.game.wilds.sightings if each.quarry for key in each.creatures}
    if meals := sum(meat_on(t, each) for each in leaving if each.id in hunted and each.is_dead and field_held):
        lay_in(t, meals)
        t.say(f"The kill gives {counted(meals, 'meal')}.", rule=RULE)


ON_THE_MARCH.extend((_forage, _hunt))
# Ahead of the task that forgets the sighting.
LEAVING.insert(0, _butcher)


class BagGame(Command):
    """Let the hunters bring down one of the animals that they found, with no fight."""

    token: Id

    def check_allowed(self, t: Table) -> None:
        sighting = sighting_named(t, self.token)
        if not sighting.quarry or sighting.stage != "coming":
            raise Refusal(STALE)

    def run(self, t: Table) -> None:
        sighting = sighting_named(t, self.token)
        meals = meat_of_one(t, sighting)
        lay_in(t, meals)
        let_go(t, sighting)
        name = sighting.troops[0].name
        t.say(f"The hunters make a kill: {name}, which gives {counted(meals, 'meal')}.", rule=RULE, story=True)


class SetForaging(Command):
    """Say whether the party gathers food as it goes."""

    for_players = True
    forages: bool

    def run(self, t: Table) -> None:
        t.game.provisions = replace(t.game.provisions, forages=self.forages)
        text = "The party forages as it goes." if self.forages else "The party stops foraging."
        t.say(text, kind="edit", rule=RULE).speaker = t.actor.name
