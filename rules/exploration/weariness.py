"""One turn in every hour underground is for rest."""

from collections.abc import Iterable

from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.effects.catalogue import new_condition
from rules.state.clock import HOUR, TURN
from rules.table.table import Table

RULE = "time"
WEARY = "weary"


def tire_the_party(t: Table, key: str) -> bool:
    """Give everyone that condition, with no line for each. False if they all had it."""
    fresh = [each for each in t.game.party() if all(c.key != key or c.hidden for c in each.conditions)]
    for creature in fresh:
        creature.conditions.append(tired := new_condition(t.book, key))
        tired.id = t.token()
    return bool(fresh)


def refresh_everyone(t: Table, key: str) -> None:
    for creature in t.game.creatures.values():
        creature.conditions = [each for each in creature.conditions if each.key != key or each.hidden]


def catch_breath(t: Table, after: int = 0) -> None:
    t.game.crawl.rested_at, t.game.crawl.rest_due = t.now + after, False
    refresh_everyone(t, WEARY)


def _times(t: Table) -> Iterable[int]:
    crawl = t.game.crawl
    return (crawl.rested_at + HOUR - TURN, crawl.rested_at + HOUR) if crawl.depth else ()


def _tire(t: Table) -> Interruption:
    crawl, interruption = t.game.crawl, Interruption.NOTHING
    if crawl.depth and t.now >= crawl.rested_at + HOUR - TURN and not crawl.rest_due:
        crawl.rest_due, interruption = True, Interruption.NOTICE
        t.say("It is time for the hourly turn of rest.", rule=RULE)
    if crawl.depth and t.now >= crawl.rested_at + HOUR and tire_the_party(t, WEARY):
        t.say("The party is weary: −1 to hit and to damage until it rests.", rule=RULE)
    return interruption


ALARMS.append(Alarm(_times, _tire, sleeps=True))
