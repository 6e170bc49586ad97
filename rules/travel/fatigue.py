"""One day in seven is for rest, and so is the day after a forced march."""

from msgspec.structs import replace

from rules.camp.rest import AFTER_A_WHOLE_DAY
from rules.exploration.weariness import refresh_everyone, tire_the_party
from rules.state.game import Game
from rules.table.table import Table

RULE = "rest-days"
FOOTSORE = "footsore"
LONGEST_MARCH = 6  # days


def rest_is_due(game: Game) -> bool:
    return game.book.on("rest-days") and (game.journey.must_rest or game.journey.days_marched >= LONGEST_MARCH)


def press_on(t: Table) -> None:
    if rest_is_due(t.game) and tire_the_party(t, FOOTSORE):
        t.say("The party presses on, footsore: −1 to hit and to damage until it rests for a day.", rule=RULE)


def count_the_day(t: Table, *, forced: bool) -> None:
    journey = t.game.journey
    if t.book.on("rest-days"):
        t.game.journey = replace(journey, days_marched=journey.days_marched + 1, must_rest=forced)


def _refresh(t: Table) -> None:
    t.game.journey = replace(t.game.journey, days_marched=0, must_rest=False)
    refresh_everyone(t, FOOTSORE)


AFTER_A_WHOLE_DAY.append(_refresh)
