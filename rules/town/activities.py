"""Whatever a character of any class does with their downtime. The GM rules on what comes of it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.clock.dates import short_date
from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.gear.funds import Funds, check_can_pay, pay_from
from rules.gear.packs import price_text
from rules.party.characters import character
from rules.refusal import Refusal
from rules.state.calendar import Activity
from rules.state.clock import DAY
from rules.table.command import Amount, Command, Id, Words
from rules.table.table import STALE, Table
from rules.table.wording import counted

RULE = "downtime-activity"


class BeginActivity(Command):
    """Set a character to something for some days. Its `cost`, in the game's everyday coin, is paid at once."""

    for_players = True
    creature: Id
    text: Words = ""
    days: Annotated[int, Meta(ge=1, le=3_650)] = 7
    cost: Amount = 0

    def copper(self, t: Table) -> int:
        return self.cost * t.system.coins[t.system.price_coin]

    def check_allowed(self, t: Table) -> None:
        doer = character(t, self.creature)
        if doer.is_dead or doer.id in t.game.activities:
            raise Refusal(f"{doer.title} is {'dead' if doer.is_dead else 'busy already'}.", rule=RULE)
        working = any(each.creature == doer.id and each.ends for each in t.game.projects.values())
        t.require(not working, RULE, f"{doer.title} has a project under way.")
        check_can_pay(t, Funds(doer.id), self.copper(t), RULE)

    def run(self, t: Table) -> None:
        doer, text = character(t, self.creature), self.text.strip().rstrip(".")
        if not text:
            raise Refusal("Say what they do.")
        pay_from(t, Funds(doer.id), self.copper(t), RULE)
        t.relied_on.add("clock")
        t.game.activities[doer.id] = Activity(text=text, ends=t.now + self.days * DAY, cost=self.copper(t))
        takes = counted(self.days, "day") + f" and {price_text(t, self.copper(t))}" * bool(self.cost)
        until = short_date(t.game.calendar, t.game.clock.day + self.days)
        t.say(f"{doer.title} begins: {text}, for {takes}, until {until}.", rule=RULE, about=doer)


class DropActivity(Command):
    """Give an activity up. What was spent stays spent."""

    for_players = True
    creature: Id

    def run(self, t: Table) -> None:
        doer = character(t, self.creature)
        if not (activity := t.game.activities.pop(doer.id, None)):
            raise Refusal(STALE)
        t.say(f"{doer.title} gives up: {activity.text}.", rule=RULE, about=doer)


def _ends(t: Table) -> Iterable[int]:
    return (each.ends for each in t.game.activities.values())


def _finish(t: Table) -> Interruption:
    news = Interruption.NOTHING
    for key in sorted(key for key, each in t.game.activities.items() if each.ends <= t.now):
        activity, doer = t.game.activities.pop(key), t.game.creatures.get(key)
        if doer and not doer.is_dead and not doer.buried:
            t.say(f"{doer.title} finishes: {activity.text}.", rule=RULE, about=doer, story=True)
            news = news if doer.hidden else Interruption.NOTICE
    return news


ALARMS.append(Alarm(_ends, _finish))
