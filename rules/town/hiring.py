"""Making an offer of work, and taking someone on."""

from typing import Literal

from msgspec.structs import replace

from rules.gear.funds import Funds, check_can_pay, pay_from
from rules.gear.inventory import acquire
from rules.gear.packs import price_text
from rules.gear.wares import ware
from rules.party.characters import welcome
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.hirelings import Applicant, Hireling, Trade
from rules.table.command import Amount, Bonus, Command, Id
from rules.table.system import Modifier
from rules.table.table import Table
from rules.table.wording import counted, itemised
from rules.town.applicants import RULE, applicant_named, described, employer_named, job_market, set_market, strike_off
from rules.town.trades import SHARES, period, trade_named
from rules.town.wages import MONTH, keep, payroll, title

MOST_HIRELINGS = 100
Share = Literal[0, 25, 50, 100]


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
        employer, applicant = employer_named(t, self.employer), applicant_named(t, self.applicant)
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
            check_can_pay(t, Funds(employer.id), wage * applicant.count, "mercenaries")

    def run(self, t: Table) -> None:
        employer, applicant, trade, wage, share = self.terms(t)
        offer = f"{price_text(t, wage)} a {period(trade.kind)}" + " each" * (applicant.count > 1)
        offer += f" and {SHARES[share]}" * (trade.kind == "retainer")
        total, working = (9, []) if self.accept else self.react(t, employer, applicant, wage, share)
        answer = next(words for most, words in ANSWERS if total <= most)
        text = f"{employer.title} offers {described(applicant, trade)} {offer}. {answer}"
        t.say(text, rule=RULE, about=employer, working=working)
        market = job_market(t.game)
        if 6 <= total <= 8:
            waiting = tuple(replace(each, hesitant=True) if each is applicant else each for each in market.applicants)
            set_market(t, replace(market, applicants=waiting))
            return
        set_market(t, replace(market, ill_will=market.ill_will + (total <= 2)))
        strike_off(t, applicant)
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
        first = pay_from(t, Funds(employer.id), terms.wage * terms.count, "mercenaries")
        text = f"{employer.title} pays {title(terms)} {price_text(t, first)} for the first month."
        t.say(text, rule="mercenaries", about=employer)
