"""Finding people who want work, and making them an offer."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.gear.inventory import acquire
from rules.gear.packs import pay, price_text
from rules.gear.wares import ware
from rules.party.characters import character, welcome
from rules.party.names import unused_name
from rules.refusal import Refusal
from rules.settlements import settlement_here
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.hirelings import Applicant, Hireling, JobMarket, Trade
from rules.table.command import Amount, Bonus, Command, Id, Words
from rules.table.system import Modifier
from rules.table.table import STALE, Table
from rules.table.wording import counted, itemised, listed
from rules.town.trades import SHARES, adventuring_trades, listed_trades, period, trade_named
from rules.town.wages import MONTH, check_purse, keep, payroll, title

RULE = "hiring"
DRINKS, NOTICE = 100, 500
MOST_APPLICANTS, MOST_HIRELINGS = 20, 100
# By a d6. Past these, the applicant is an adventurer.
COMMONERS = ("torchbearer", "torchbearer", "porter", "guard")
Headcount = Annotated[int, Meta(ge=1, le=9_999)]
Share = Literal[0, 25, 50, 100]


def market_key(game: Game) -> str:
    here = settlement_here(game)
    return here.id if here else "elsewhere"


def job_market(game: Game) -> JobMarket:
    return game.job_markets.get(market_key(game)) or JobMarket()


def _set_market(t: Table, market: JobMarket) -> None:
    t.game.job_markets[market_key(t.game)] = market


def _applicant(t: Table, key: str) -> Applicant:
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
    _set_market(t, replace(market, applicants=(*market.applicants, applicant)))
    return applicant


def _remove(t: Table, applicant: Applicant) -> None:
    market = job_market(t.game)
    _set_market(t, replace(market, applicants=tuple(each for each in market.applicants if each.id != applicant.id)))


def _described(applicant: Applicant, trade: Trade) -> str:
    if trade.kind == "retainer":
        return f"{applicant.name} ({trade.name.lower()})"
    return applicant.name + f" ×{applicant.count}" * (applicant.count > 1)


def _employer(t: Table, key: str) -> Creature:
    employer = character(t, key)
    if employer.is_dead:
        raise Refusal(f"{employer.title} is dead.")
    t.require(not employer.employer, RULE, "A retainer hires nobody.")
    t.require(not t.game.fight and not t.game.crawl.depth, RULE, "Hiring is done in town.")
    return employer


def check_room_for_retainer(t: Table, employer: Creature) -> None:
    leadership = t.system.leadership(employer)
    hired = sum(each.employer == employer.id and not (each.is_dead or each.buried) for each in t.game.roster())
    t.require(
        hired < leadership.most, "retainers", f"{leadership.score} allows {counted(leadership.most, 'retainer')}."
    )


def equip_commoner(t: Table, retainer: Creature, trade: Trade) -> None:
    for key in trade.gear:
        if kind := ware(t.book, key):
            acquire(t, retainer, kind)


class AskForRetainers(Command):
    """Stand a round in the tavern, and meet 1d4 people who would go adventuring. They replace the last lot."""

    for_players = True
    employer: Id

    def check_allowed(self, t: Table) -> None:
        employer = _employer(t, self.employer)
        t.require(job_market(t.game).asked_on != t.game.clock.day, RULE, "Nobody else will turn up today.")
        check_purse(t, employer, DRINKS, RULE)

    def run(self, t: Table) -> None:
        employer, market = _employer(t, self.employer), job_market(t.game)
        pay(t, employer.pack, DRINKS, RULE)
        monthly = {key for key, trade in listed_trades().items() if trade.kind != "retainer"}
        staying = tuple(each for each in market.applicants if each.trade in monthly)
        _set_market(t, replace(market, applicants=staying, asked_on=t.game.clock.day))
        t.relied_on.add("clock")
        roll, met = t.roll("1d4", own=True, name="Applicants"), []
        for _ in range(roll.total):
            trade = self.roll_trade(t)
            met.append(_described(_add(t, trade), trade))
        text = f"{employer.title} stands a round for {price_text(t, DRINKS)}, and meets {listed(met)}."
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
        check_purse(t, _employer(t, self.employer), NOTICE, RULE)

    def run(self, t: Table) -> None:
        employer, trade = _employer(t, self.employer), trade_named(t.system, t.book, self.trade)
        pay(t, employer.pack, NOTICE, RULE)
        answer = _described(_add(t, trade, self.count), trade)
        text = f"{employer.title} posts a notice for {price_text(t, NOTICE)}. It is answered by {answer}."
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
        t.say(f"Looking for work: {_described(applicant, trade)}.", rule=RULE)


class SendApplicantAway(Command):
    """Take an applicant off the list."""

    applicant: Id

    def run(self, t: Table) -> None:
        applicant = _applicant(t, self.applicant)
        _remove(t, applicant)
        t.say(f"{applicant.name} looks for work elsewhere.", rule=RULE)


class SetIllWill(Command):
    """Set the penalty on offers of work in this settlement."""

    ill_will: Annotated[int, Meta(ge=0, le=20)]

    def run(self, t: Table) -> None:
        _set_market(t, replace(job_market(t.game), ill_will=self.ill_will))
        t.say(f"Ill will among those for hire is now {self.ill_will}.", kind="edit", rule=RULE)


def wage_appeal(asked: int, wage: int) -> int:
    if wage < asked:
        return -2 if 2 * wage < asked else -1
    return 0 if wage == asked else 2 if wage >= 4 * asked else int(wage >= 2 * asked)


def share_appeal(asked: int, share: int) -> int:
    return list(SHARES).index(share) - list(SHARES).index(asked)


class MakeOffer(Command):
    """Offer an applicant a `wage` in copper and a `share` of treasure in per cent, or else what they ask.

    The reaction is rolled. `modifier` is the GM's, as is `accept`, which needs no roll.
    """

    for_players = True
    employer: Id
    applicant: Id
    wage: Amount | None = None
    share: Share | None = None
    modifier: Bonus = 0
    accept: bool = False

    def terms(self, t: Table) -> tuple[Creature, Applicant, Trade, int, int]:
        employer, applicant = _employer(t, self.employer), _applicant(t, self.applicant)
        trade = trade_named(t.system, t.book, applicant.trade)
        share = applicant.share if self.share is None or trade.kind != "retainer" else self.share
        return employer, applicant, trade, applicant.wage if self.wage is None else self.wage, share

    def check_allowed(self, t: Table) -> None:
        employer, applicant, trade, wage, _ = self.terms(t)
        if not t.actor.gm and (self.modifier or self.accept):
            raise Refusal("Only the GM changes how an offer is taken.", rule=RULE)
        if len(payroll(t.game)) >= MOST_HIRELINGS:
            raise Refusal(f"The party has {MOST_HIRELINGS} lots of hirelings. Dismiss some first.")
        if trade.kind == "retainer":
            check_room_for_retainer(t, employer)
            ranks = bool(trade.gear) or t.system.leadership(employer).leads_adventurers
            t.require(ranks, "retainers", "A retainer's level is no higher than the employer's.")
        elif t.book.on("wages"):
            check_purse(t, employer, wage * applicant.count, "mercenaries")

    def run(self, t: Table) -> None:
        employer, applicant, trade, wage, share = self.terms(t)
        offer = f"{price_text(t, wage)} a {period(trade.kind)}" + " each" * (applicant.count > 1)
        offer += f" and {SHARES[share]}" * (trade.kind == "retainer")
        total, working = (9, []) if self.accept else self.react(t, employer, applicant, wage, share)
        answer = next(words for most, words in ANSWERS if total <= most)
        text = f"{employer.title} offers {_described(applicant, trade)} {offer}. {answer}"
        t.say(text, rule=RULE, about=employer, working=working)
        market = job_market(t.game)
        if 6 <= total <= 8:
            waiting = tuple(replace(each, hesitant=True) if each is applicant else each for each in market.applicants)
            _set_market(t, replace(market, applicants=waiting))
            return
        _set_market(t, replace(market, ill_will=market.ill_will + (total <= 2)))
        _remove(t, applicant)
        if total >= 9:
            terms = Hireling(
                id=applicant.id,
                name=applicant.name,
                kind=trade.kind,
                employer=employer.id,
                wage=wage,
                trade=trade.key,
                count=applicant.count,
                loyalty=int(total >= 12),
            )
            if trade.kind == "retainer":
                _take_on_retainer(t, employer, terms, trade, share)
            else:
                _take_on_by_the_month(t, employer, terms)

    def react(self, t: Table, employer: Creature, applicant: Applicant, wage: int, share: int) -> tuple[int, list[str]]:
        leadership = t.system.leadership(employer)
        appeal = wage_appeal(applicant.wage, wage) + share_appeal(applicant.share, share)
        modifiers = [
            Modifier(leadership.score, leadership.reaction),
            Modifier("for the offer", max(-2, min(appeal, 2))),
            Modifier("ill will", -job_market(t.game).ill_will),
            Modifier("by the GM", self.modifier),
        ]
        roll = t.roll("2d6", own=True, name=f"{applicant.name}: reaction")
        total = roll.total + sum(each.value for each in modifiers)
        return total, [f"{roll.working}{itemised(modifiers)} = {total}"]


ANSWERS = (
    (2, "It is taken badly, and word gets round."),
    (5, "It is refused."),
    (8, "No answer yet: ask again, or better it."),
    (11, "It is accepted."),
    (99, "It is accepted gladly."),
)


def _take_on_retainer(t: Table, employer: Creature, terms: Hireling, trade: Trade, share: int) -> None:
    t.hand.stop_asking()
    retainer, working = t.system.recruit(t, terms.name, "" if trade.gear else trade.key)
    equip_commoner(t, retainer, trade)
    retainer.employer, retainer.share = employer.id, share
    welcome(t, retainer, "", working)
    t.game.owners[retainer.id] = t.game.owners.get(employer.id, t.actor.seat)
    keep(t, replace(terms, id=retainer.id))


def _take_on_by_the_month(t: Table, employer: Creature, terms: Hireling) -> None:
    t.relied_on.add("clock")
    keep(t, replace(terms, charged_through=t.game.clock.day + MONTH - 1))
    if t.book.on("wages"):
        first = terms.wage * terms.count
        pay(t, employer.pack, first, "mercenaries")
        text = f"{employer.title} pays {title(terms)} {price_text(t, first)} for the first month."
        t.say(text, rule="mercenaries", about=employer)
