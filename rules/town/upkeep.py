"""Food and lodging through downtime."""

from collections import Counter

from msgspec.structs import replace

from rules.camp.rest import AFTER_DOWNTIME
from rules.gear.funds import Funds, check_can_pay, held, pay_from, read_sum
from rules.gear.packs import price_text
from rules.party.characters import character
from rules.refusal import Refusal
from rules.settlements import is_lodged, price_in, settlement_here
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.hirelings import Standard, Upkeep
from rules.table.command import Amount, Command, Id, Words
from rules.table.table import Table
from rules.table.wording import counted
from rules.town.wages import living_employer

RULE = "upkeep"
# Copper a day, for bed and board.
ROOMS = {"poor": 10, "common": 50, "fine": 200, "lavish": 1000}
RATES = {"none": 0} | ROOMS
STANDARDS: dict[Standard, str] = {
    "none": "A guest",
    "poor": "Poor",
    "common": "Common",
    "fine": "Fine",
    "lavish": "Lavish",
}


def upkeep_of(game: Game, creature_id: str) -> Upkeep:
    return game.upkeep.get(creature_id) or Upkeep()


def upkeep_runs(game: Game) -> bool:
    """Whether downtime here is paid for in coin, which then feeds the party."""
    return game.book.on(RULE) and settlement_here(game) is not None


def daily_rate(game: Game, standard: Standard) -> int:
    """The price of such a room here. Where none is to be had, it follows the rest of the prices."""
    here = settlement_here(game)
    price = price_in(here, f"room:{standard}", RATES[standard])
    return price if price is not None else price_in(here, "", RATES[standard]) or 0


def daily_bills(game: Game, day: int = 0) -> dict[str, int]:
    """By who pays. An employer keeps their retainers. Lodging that is paid for that day takes its place."""
    bills: dict[str, int] = {}
    for each in game.party():
        if not each.hidden and not each.summoned and not is_lodged(game, each.id, day or game.clock.day):
            employer = living_employer(game, each.employer)
            payer = employer if employer and not employer.hidden else each
            bills[payer.id] = bills.get(payer.id, 0) + daily_rate(game, upkeep_of(game, each.id).standard)
    return {key: copper for key, copper in bills.items() if copper}


def _charge(t: Table, days: int) -> None:
    """What cannot be met stays owed, so that time is never held up."""
    if not days or not upkeep_runs(t.game):
        return
    bills = [daily_bills(t.game, t.game.clock.day - ago) for ago in range(days, 0, -1)]
    for key in dict.fromkeys(key for bill in bills for key in bill):
        due = [bill[key] for bill in bills if key in bill]
        working = [f"{price_text(t, daily)} a day × {times}" for daily, times in Counter(due).items()]
        payer, upkeep = t.game.creatures[key], upkeep_of(t.game, key)
        paid = pay_from(t, Funds(key), min(sum(due), held(t, Funds(key))), RULE)
        text = f"{payer.title} pays {price_text(t, paid)} for {counted(len(due), 'day')} of upkeep"
        if short := sum(due) - paid:
            t.game.upkeep[key] = replace(upkeep, owed=upkeep.owed + short)
            text += f", and owes {price_text(t, upkeep.owed + short)}"
        t.say(f"{text}.", rule=RULE, about=payer, working=working)


AFTER_DOWNTIME.append(_charge)


class SetUpkeep(Command):
    """Choose how well a character lives. The standard "none", and what is `owed` in copper, are the GM's to set."""

    for_players = True
    creature: Id
    standard: Standard | None = None
    owed: Amount | None = None
    owed_text: Words = ""  # or as in "2 gp, 5 sp"

    def check_allowed(self, t: Table) -> None:
        character(t, self.creature)
        if not t.actor.gm and (self.standard == "none" or self.owed is not None or self.owed_text):
            raise Refusal("Only the GM lets someone off their upkeep.", rule=RULE)

    def run(self, t: Table) -> None:
        creature, upkeep = character(t, self.creature), upkeep_of(t.game, self.creature)
        if self.standard:
            upkeep = replace(upkeep, standard=self.standard)
            t.note_edit(creature, f"upkeep is now {price_text(t, daily_rate(t.game, self.standard))} a day")
        if (owed := read_sum(t, self.owed_text) if self.owed is None else self.owed) is not None:
            upkeep = replace(upkeep, owed=owed)
            t.note_edit(creature, f"owes {price_text(t, owed)} for upkeep")
        t.game.upkeep[creature.id] = upkeep


class PayUpkeep(Command):
    """Pay what a character still owes for food and lodging."""

    for_players = True
    creature: Id

    def debtor(self, t: Table) -> tuple[Creature, Upkeep]:
        return character(t, self.creature), upkeep_of(t.game, self.creature)

    def check_allowed(self, t: Table) -> None:
        payer, upkeep = self.debtor(t)
        if not upkeep.owed:
            raise Refusal(f"{payer.title} owes nothing for upkeep.", rule=RULE)
        check_can_pay(t, Funds(payer.id), upkeep.owed, RULE)

    def run(self, t: Table) -> None:
        payer, upkeep = self.debtor(t)
        paid = pay_from(t, Funds(payer.id), upkeep.owed, RULE)
        t.game.upkeep[payer.id] = replace(upkeep, owed=upkeep.owed - paid)
        t.say(f"{payer.title} pays {price_text(t, paid)} owed for upkeep.", rule=RULE, about=payer)
