"""One day in seven is for rest, and so is the day after a forced march."""

from msgspec.structs import replace

from rules.camp.rest import AFTER_A_WHOLE_DAY
from rules.effects.catalogue import new_condition
from rules.state.game import Game
from rules.table.table import Table

RULE = "rest-days"
FOOTSORE = "footsore"
LONGEST_MARCH = 6  # days


def rest_is_due(game: Game) -> bool:
    return game.book.on("rest-days") and (game.journey.must_rest or game.journey.days_marched >= LONGEST_MARCH)


def press_on(t: Table) -> None:
    fresh = [each for each in t.game.party() if all(c.key != FOOTSORE or c.hidden for c in each.conditions)]
    if rest_is_due(t.game) and fresh:
        for creature in fresh:
            creature.conditions.append(footsore := new_condition(t.book, FOOTSORE))
            footsore.id = t.token()
        t.say("The party presses on, footsore: −1 to hit and to damage until it rests for a day.", rule=RULE)


def count_the_day(t: Table, *, forced: bool) -> None:
    journey = t.game.journey
    if t.book.on("rest-days"):
        t.game.journey = replace(journey, days_marched=journey.days_marched + 1, must_rest=forced)


def _refresh(t: Table) -> None:
    t.game.journey = replace(t.game.journey, days_marched=0, must_rest=False)
    for creature in t.game.creatures.values():
        creature.conditions = [each for each in creature.conditions if each.key != FOOTSORE or each.hidden]


AFTER_A_WHOLE_DAY.append(_refresh)
