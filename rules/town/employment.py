"""Loyalty, changes of terms, and the end of service."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.gear.funds import read_sum
from rules.gear.packs import price_text
from rules.log import GM_ONLY
from rules.party.characters import character
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.hirelings import Hireling
from rules.table.command import Amount, Bonus, Command, Id, Words
from rules.table.system import Modifier, System
from rules.table.table import Table
from rules.table.wording import itemised, signed
from rules.town.applicants import Headcount
from rules.town.hiring import Share
from rules.town.trades import SHARES, listed_trades, period
from rules.town.wages import bill, hireling_named, in_service, keep, living_employer, payroll, title

RULE = "retainers"
PATIENCE = 7  # days' wages
USUAL_LOYALTY, TROOPS_TO_AN_ARMOURER = 7, 50


def loyalty(system: System, game: Game, hireling: Hireling) -> list[Modifier]:
    """The parts of what 2d6 must not pass."""
    if hireling.kind == "retainer":
        employer = game.creatures.get(hireling.employer)
        leadership = system.leadership(employer) if employer else None
        base = Modifier(leadership.score, leadership.loyalty) if leadership else Modifier("no employer", USUAL_LOYALTY)
        unpaid = hireling.owed > PATIENCE * bill(hireling)
    else:
        base, unpaid = Modifier("morale", listed_trades()[hireling.trade].morale), hireling.owed > bill(hireling)
    return [base, Modifier("earned", hireling.loyalty), Modifier("unpaid", -unpaid)]


def troops_without_armourer(serving: list[Hireling]) -> int:
    def employed(trade: str) -> int:
        return sum(each.count for each in serving if each.trade == trade)

    troops = sum(each.count for each in serving if each.kind == "mercenary" and each.trade != "peasant")
    armourers = employed("armourer")
    teams = min(employed("blacksmith"), employed("assistant_armourer") // 2, 2 * armourers)
    # One team doubles an armourer's work, and a second doubles it again.
    work = armourers + 3 * (teams // 2) + teams % 2
    return max(0, troops - work * TROOPS_TO_AN_ARMOURER)


def _holds(t: Table, hireling: Hireling, modifier: int) -> tuple[bool, list[str]]:
    base, *others = (*loyalty(t.system, t.game, hireling), Modifier("by the GM", modifier))
    score = base.value + sum(each.value for each in others)
    roll = t.roll("2d6", secret=True, own=True, name=f"{hireling.name}: loyalty")
    parts = [f"{base.value} for {base.label}{itemised(others)}"] * (score != base.value)
    return roll.total <= score, [f"{roll} against loyalty {score}", *parts]


def _serving(t: Table, key: str) -> Hireling:
    hireling = hireling_named(t, key)
    if not in_service(t.game, hireling):
        raise Refusal(f"{hireling.name} no longer serves.", rule=RULE)
    return hireling


class CheckLoyalty(Command):
    """Roll loyalty in secret, in a moment of peril. `creature` is a retainer, or the id of other hirelings."""

    creature: Id
    modifier: Bonus = 0

    def check_allowed(self, t: Table) -> None:
        if self.creature not in t.game.hirelings or self.creature in t.game.creatures:
            retainer = t.creature(self.creature)
            if retainer.employer not in t.game.creatures:
                raise Refusal(f"{retainer.title} has no employer in the party.", rule=RULE)
        _serving(t, self.creature)

    def run(self, t: Table) -> None:
        hireling = _serving(t, self.creature)
        holds, working = _holds(t, hireling, self.modifier)
        outcome = "stays loyal" if holds else "deserts: bench or retire them when the moment comes"
        t.say(f"{title(hireling)} {outcome}.", rule=RULE, to=GM_ONLY, working=working)


class ReviewRetainers(Command):
    """After an adventure, roll in secret whether each retainer who went on it would go again."""

    def retainers(self, t: Table) -> list[Hireling]:
        party = {each.id for each in t.game.party()}
        return [each for each in payroll(t.game).values() if each.id in party and in_service(t.game, each)]

    def check_allowed(self, t: Table) -> None:
        if not self.retainers(t):
            raise Refusal("The party has no retainers with it.", rule=RULE)

    def run(self, t: Table) -> None:
        for hireling in self.retainers(t):
            holds, working = _holds(t, hireling, 0)
            if holds == hireling.quitting:
                keep(t, replace(hireling, quitting=not holds))
            outcome = "would go again" if holds else "will not serve again"
            t.say(f"{hireling.name} {outcome}.", rule=RULE, to=GM_ONLY, working=working)


class SetTerms(Command):
    """Change a hireling's terms. `wage` and `owed` are in copper.

    `wage_text` and `owed_text` give them as in "2 gp, 5 sp". Players are not told of `loyalty` or `quitting`.
    """

    hireling: Id
    name: Words = ""
    employer: Id = ""
    wage: Amount | None = None
    share: Share | None = None
    count: Headcount | None = None
    wartime: bool | None = None
    owed: Amount | None = None
    loyalty: Annotated[int, Meta(ge=-12, le=12)] | None = None
    quitting: bool | None = None
    wage_text: Words = ""
    owed_text: Words = ""

    def run(self, t: Table) -> None:
        was = now = hireling_named(t, self.hireling)
        retainer, changes = t.game.creatures.get(was.id), []
        if self.employer and self.employer != was.employer:
            employer = character(t, self.employer)
            if employer.employer or employer is retainer or employer.is_dead:
                raise Refusal(f"{employer.title} cannot employ them.", rule=RULE)
            now = replace(now, employer=employer.id)
            changes.append(f"now serves {employer.title}")
            if retainer and retainer.employer:
                retainer.employer = employer.id
        wage = read_sum(t, self.wage_text) if self.wage is None else self.wage
        owed = read_sum(t, self.owed_text) if self.owed is None else self.owed
        if wage not in (None, was.wage):
            now = replace(now, wage=wage)
            changes.append(f"{price_text(t, was.wage)} → {price_text(t, now.wage)} a {period(was.kind)}")
        if owed not in (None, was.owed):
            now = replace(now, owed=owed)
            changes.append(f"owed {price_text(t, was.owed)} → {price_text(t, now.owed)}")
        if retainer and self.share is not None and self.share != retainer.share:
            retainer.share = self.share
            changes.append(SHARES[self.share])
        if was.kind != "retainer":
            now = self.changed_by_the_month(now, changes)
        if changes:
            t.say(f"{was.name}: {', '.join(changes)}.", kind="edit", about=retainer).speaker = t.actor.name
        keep(t, self.changed_in_secret(t, now))

    def changed_by_the_month(self, now: Hireling, changes: list[str]) -> Hireling:
        if (name := self.name.strip()[:60]) and name != now.name:
            changes.append(f"now called {name}")
            now = replace(now, name=name)
        if self.count and self.count != now.count:
            changes.append(f"number {now.count} → {self.count}")
            now = replace(now, count=self.count)
        if now.kind == "mercenary" and self.wartime not in (None, now.wartime):
            changes.append("double pay in wartime" if self.wartime else "peacetime pay")
            now = replace(now, wartime=self.wartime)
        return now

    def changed_in_secret(self, t: Table, now: Hireling) -> Hireling:
        if self.loyalty is not None and self.loyalty != now.loyalty:
            t.say(f"{now.name}: loyalty {signed(self.loyalty)}.", kind="edit", rule=RULE, to=GM_ONLY)
            now = replace(now, loyalty=self.loyalty)
        if self.quitting not in (None, now.quitting):
            t.say(f"{now.name} {'means to leave' if self.quitting else 'stays on'}.", kind="edit", to=GM_ONLY)
            now = replace(now, quitting=self.quitting)
        return now


class DismissHireling(Command):
    """End someone's service. A retainer leaves the table with all that they carry. What is owed stays owed."""

    for_players = True
    hireling: Id

    def leaver(self, t: Table) -> tuple[Hireling, Creature | None]:
        hireling = _serving(t, self.hireling)
        if hireling.kind == "retainer":
            return hireling, t.controlled(hireling.id)
        if not t.actor.gm:
            t.controlled(hireling.employer)
        return hireling, None

    def check_allowed(self, t: Table) -> None:
        if retainer := self.leaver(t)[1]:
            t.require(not t.game.fight, RULE, "A retainer is dismissed between fights.")
            t.require(not retainer.fall, "falling", f"{retainer.title} has fallen, so that is for the GM to settle.")

    def run(self, t: Table) -> None:
        hireling, retainer = self.leaver(t)
        employer = living_employer(t.game, hireling.employer)
        whose = f"{employer.title}'s" if employer and not employer.hidden else "the party's"
        owed = f", still owed {price_text(t, hireling.owed)}" * bool(hireling.owed)
        t.say(f"{title(hireling)} leaves {whose} service{owed}.", rule=RULE, about=retainer, story=True)
        if retainer:
            retainer.buried = retainer.deleted = True
        keep(t, replace(hireling, left=True))


class FreeRetainer(Command):
    """Make a retainer a character in their own right."""

    for_players = True
    creature: Id

    def run(self, t: Table) -> None:
        retainer = t.controlled(self.creature)
        if not retainer.employer:
            raise Refusal(f"{retainer.title} serves nobody.")
        retainer.employer = ""
        t.say(f"{retainer.title} is now an adventurer in their own right.", rule=RULE, about=retainer)
