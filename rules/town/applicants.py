"""Finding people who want work."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.gear.funds import Funds, check_can_pay, pay_from
from rules.gear.packs import price_text
from rules.party.characters import character
from rules.party.names import unused_name
from rules.refusal import Refusal
from rules.settlements import price_in, settlement_here
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.hirelings import Applicant, JobMarket, Trade
from rules.table.command import Amount, Command, Id, Words
from rules.table.table import STALE, Table
from rules.table.wording import listed
from rules.town.trades import adventuring_trades, listed_trades, trade_named

RULE = "hiring"
FEES = {"drinks": ("A round in the tavern", 100), "notice": ("Posting a notice", 500)}
MOST_APPLICANTS = 20
# By a d6. Past these, the applicant is an adventurer.
COMMONERS = ("torchbearer", "torchbearer", "porter", "guard")
Headcount = Annotated[int, Meta(ge=1, le=9_999)]


def market_key(game: Game) -> str:
    here = settlement_here(game)
    return here.id if here else "elsewhere"


def fee(game: Game, key: str) -> int | None:
    return price_in(settlement_here(game), f"hiring:{key}", FEES[key][1])


def _check_fee(t: Table, employer: Creature, key: str) -> int:
    price = fee(t.game, key)
    t.require(price is not None, RULE, "Nobody is to be found that way here.")
    price = FEES[key][1] if price is None else price
    check_can_pay(t, Funds(employer.id), price, RULE)
    return price


def _pay_fee(t: Table, employer: Creature, key: str) -> str:
    return price_text(t, pay_from(t, Funds(employer.id), _check_fee(t, employer, key), RULE))


def job_market(game: Game) -> JobMarket:
    return game.job_markets.get(market_key(game)) or JobMarket()


def set_market(t: Table, market: JobMarket) -> None:
    t.game.job_markets[market_key(t.game)] = market


def applicant_named(t: Table, key: str) -> Applicant:
    for each in job_market(t.game).applicants:
        if each.id == key:
            return each
    raise Refusal(STALE)


def _add(t: Table, trade: Trade, count: int = 1, name: str = "", wage: int | None = None) -> Applicant:
    market, alone = job_market(t.game), trade.kind == "retainer"
    if len(market.applicants) >= MOST_APPLICANTS:
        raise Refusal(f"There are {MOST_APPLICANTS} applicants already. Send some away first.")
    applicant = Applicant(
        id=t.token(),
        name=name or (unused_name(t, [each.name for each in market.applicants]) if alone else trade.name),
        trade=trade.key,
        wage=trade.wage if wage is None else wage,
        share=trade.share,
        count=1 if alone else count,
    )
    set_market(t, replace(market, applicants=(*market.applicants, applicant)))
    return applicant


def strike_off(t: Table, applicant: Applicant) -> None:
    market = job_market(t.game)
    set_market(t, replace(market, applicants=tuple(each for each in market.applicants if each.id != applicant.id)))


def described(applicant: Applicant, trade: Trade) -> str:
    if trade.kind == "retainer":
        return f"{applicant.name} ({trade.name.lower()})"
    return applicant.name + f" ×{applicant.count}" * (applicant.count > 1)


def employer_named(t: Table, key: str) -> Creature:
    employer = character(t, key)
    if employer.is_dead:
        raise Refusal(f"{employer.title} is dead.")
    t.require(not employer.employer, RULE, "A retainer hires nobody.")
    t.require(not t.game.fight and not t.game.crawl.depth, RULE, "Hiring is done in town.")
    return employer


def _recruiter(t: Table, key: str) -> Creature:
    employer = employer_named(t, key)
    t.require(settlement_here(t.game), RULE, "The party is not in a settlement.")
    return employer


class AskForRetainers(Command):
    """Stand a round in the tavern, and meet 1d4 people who would go adventuring. They replace the last lot."""

    for_players = True
    employer: Id

    def check_allowed(self, t: Table) -> None:
        employer = _recruiter(t, self.employer)
        t.require(job_market(t.game).asked_on != t.game.clock.day, RULE, "Nobody else will turn up today.")
        _check_fee(t, employer, "drinks")

    def run(self, t: Table) -> None:
        employer, market = employer_named(t, self.employer), job_market(t.game)
        paid = _pay_fee(t, employer, "drinks")
        monthly = {key for key, trade in listed_trades().items() if trade.kind != "retainer"}
        staying = tuple(each for each in market.applicants if each.trade in monthly)
        set_market(t, replace(market, applicants=staying, asked_on=t.game.clock.day))
        t.relied_on.add("clock")
        roll, met = t.roll("1d4", own=True, name="Applicants"), []
        for _ in range(roll.total):
            trade = self.roll_trade(t)
            met.append(described(_add(t, trade), trade))
        text = f"{employer.title} stands a round for {paid}, and meets {listed(met)}."
        t.say(text, rule=RULE, about=employer, working=[f"Applicants {roll}"])

    def roll_trade(self, t: Table) -> Trade:
        face, classes = t.roll("1d6").total, list(adventuring_trades(t.system, t.book).values())
        if face <= len(COMMONERS):
            return listed_trades()[COMMONERS[face - 1]]
        return classes[t.chance.public.face(len(classes)) - 1]


class PostNotice(Command):
    """Pay to advertise for one `trade`. Mercenaries and specialists answer in the `count` that is asked for."""

    for_players = True
    employer: Id
    trade: Id = "torchbearer"
    count: Headcount = 1

    def check_allowed(self, t: Table) -> None:
        _check_fee(t, _recruiter(t, self.employer), "notice")

    def run(self, t: Table) -> None:
        employer, trade = employer_named(t, self.employer), trade_named(t.system, t.book, self.trade)
        paid = _pay_fee(t, employer, "notice")
        answer = described(_add(t, trade, self.count), trade)
        text = f"{employer.title} posts a notice for {paid}. It is answered by {answer}."
        t.say(text, rule=RULE, about=employer)


class AddApplicant(Command):
    """Bring on an applicant for nothing, under any `name`. `wage` is in the game's everyday coin."""

    trade: Id = "torchbearer"
    name: Words = ""
    count: Headcount = 1
    wage: Amount | None = None

    def run(self, t: Table) -> None:
        trade = trade_named(t.system, t.book, self.trade)
        wage = None if self.wage is None else self.wage * t.system.coins[t.system.price_coin]
        applicant = _add(t, trade, self.count, self.name.strip()[:60], wage)
        t.say(f"Looking for work: {described(applicant, trade)}.", rule=RULE)


class SendApplicantAway(Command):
    """Take an applicant off the list."""

    applicant: Id

    def run(self, t: Table) -> None:
        applicant = applicant_named(t, self.applicant)
        strike_off(t, applicant)
        t.say(f"{applicant.name} looks for work elsewhere.", rule=RULE)


class SetIllWill(Command):
    """Set the penalty on offers of work in this settlement."""

    ill_will: Annotated[int, Meta(ge=0, le=20)]

    def run(self, t: Table) -> None:
        set_market(t, replace(job_market(t.game), ill_will=self.ill_will))
        t.say(f"Ill will among those for hire is now {self.ill_will}.", kind="edit", rule=RULE)
