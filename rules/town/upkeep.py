"""Food and lodging through downtime."""

from collections import Counter

from msgspec.structs import replace

from rules.camp.rest import AFTER_DOWNTIME
from rules.gear.packs import pay, price_text, worth
from rules.party.characters import character
from rules.refusal import Refusal
from rules.settlements import is_lodged, settlement_here
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.hirelings import Standard, Upkeep
from rules.table.command import Amount, Command, Id
from rules.table.table import Table
from rules.table.wording import counted
from rules.town.wages import check_purse, living_employer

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


def daily_bills(game: Game, day: int = 0) -> dict[str, int]:
    """By who pays. An employer keeps their retainers. Lodging that is paid for that day takes its place."""
    bills: dict[str, int] = {}
    for each in game.party():
        if not each.hidden and not each.summoned and not is_lodged(game, each.id, day or game.clock.day):
            employer = living_employer(game, each.employer)
            payer = employer if employer and not employer.hidden else each
            bills[payer.id] = bills.get(payer.id, 0) + RATES[upkeep_of(game, each.id).standard]
    return {key: copper for key, copper in bills.items() if copper}


def _charge(t: Table, days: int) -> None:
    """What a purse cannot meet stays owed, so that time is never held up."""
    if not days or not upkeep_runs(t.game):
        return
    bills = [daily_bills(t.game, t.game.clock.day - ago) for ago in range(days, 0, -1)]
    for key in dict.fromkeys(key for bill in bills for key in bill):
        due = [bill[key] for bill in bills if key in bill]
        working = [f"{price_text(t, daily)} a day × {times}" for daily, times in Counter(due).items()]
        payer, upkeep = t.game.creatures[key], upkeep_of(t.game, key)
        paid = min(sum(due), worth(payer.pack.coins, t.system.coins))
        pay(t, payer.pack, paid, RULE)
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

    def check_allowed(self, t: Table) -> None:
        character(t, self.creature)
        if not t.actor.gm and (self.standard == "none" or self.owed is not None):
            raise Refusal("Only the GM lets someone off their upkeep.", rule=RULE)

    def run(self, t: Table) -> None:
        creature, upkeep = character(t, self.creature), upkeep_of(t.game, self.creature)
        if self.standard:
            upkeep = replace(upkeep, standard=self.standard)
            t.note_edit(creature, f"upkeep is now {price_text(t, RATES[self.standard])} a day")
        if self.owed is not None:
            upkeep = replace(upkeep, owed=self.owed)
            t.note_edit(creature, f"owes {price_text(t, self.owed)} for upkeep")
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
        check_purse(t, payer, upkeep.owed, RULE)

    def run(self, t: Table) -> None:
        payer, upkeep = self.debtor(t)
        pay(t, payer.pack, upkeep.owed, RULE)
        t.game.upkeep[payer.id] = replace(upkeep, owed=0)
        t.say(f"{payer.title} pays {price_text(t, upkeep.owed)} owed for upkeep.", rule=RULE, about=payer)
