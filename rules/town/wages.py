"""What hirelings earn as the days pass, and paying it."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.gear.funds import Funds, check_can_pay, owner_name, pay_from, pay_into
from rules.gear.inventory import STASH
from rules.gear.packs import price_text
from rules.refusal import Refusal
from rules.state.clock import DAY
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.hirelings import Hireling
from rules.table.command import Command, Id
from rules.table.table import STALE, Table
from rules.town.trades import STANDARD_WAGE

RULE = "wages"
MONTH = 30


def in_service(game: Game, hireling: Hireling) -> bool:
    if hireling.left or hireling.kind != "retainer":
        return not hireling.left
    retainer = game.creatures.get(hireling.id)
    return bool(retainer and retainer.employer and not retainer.is_dead and not retainer.buried)


def payroll(game: Game) -> dict[str, Hireling]:
    """Everyone who serves or is still owed. A retainer with no terms of their own is on the standard rate."""
    found = dict(game.hirelings)
    for each in game.creatures.values():
        if each.employer and each.id in found:
            found[each.id] = replace(found[each.id], name=each.title, employer=each.employer)
        elif each.employer:
            found[each.id] = Hireling(
                id=each.id, name=each.title, kind="retainer", employer=each.employer, wage=STANDARD_WAGE
            )
    kept = (each for each in found.values() if each.owed or in_service(game, each))
    return {each.id: each for each in sorted(kept, key=lambda each: (each.kind != "retainer", each.name, each.id))}


def bill(hireling: Hireling) -> int:
    """For a retainer's day, or anyone else's month."""
    return hireling.wage * hireling.count * (2 if hireling.wartime else 1)


def title(hireling: Hireling) -> str:
    return f"{hireling.name} ×{hireling.count}" if hireling.count > 1 else hireling.name


def hireling_named(t: Table, key: str) -> Hireling:
    hireling, creature = payroll(t.game).get(key), t.game.creatures.get(key)
    if not hireling or (creature and creature.hidden and not t.actor.gm):
        raise Refusal(STALE)
    t.relied_on.add(f"hirelings/{key}")
    return hireling


def keep(t: Table, hireling: Hireling) -> None:
    if hireling.owed or in_service(t.game, hireling):
        t.game.hirelings[hireling.id] = hireling
    else:
        t.game.hirelings.pop(hireling.id, None)


def living_employer(game: Game, key: str) -> Creature | None:
    employer = game.creatures.get(key)
    return employer if employer and not employer.is_dead and not employer.buried else None


def _earning(game: Game) -> list[Hireling]:
    """A retainer earns nothing while they or their employer sit out."""
    if not game.book.on(RULE):
        return []
    party = {each.id for each in game.creatures.values() if each.is_active}
    serving = (each for each in payroll(game).values() if in_service(game, each))
    return [each for each in serving if each.kind != "retainer" or party >= {each.id, each.employer}]


def daily_wages(game: Game) -> int:
    return sum(bill(each) for each in _earning(game) if each.kind == "retainer")


def _dawns(t: Table) -> Iterable[int]:
    return (each.charged_through * DAY for each in _earning(t.game))


def _fall_due(t: Table) -> Interruption:
    """Days on which nobody was earning are not made up for."""
    today, news = t.game.clock.day, Interruption.NOTHING
    for each in _earning(t.game):
        if each.charged_through >= today:
            continue
        days = 1 if each.kind == "retainer" else MONTH
        keep(t, replace(each, owed=each.owed + bill(each), charged_through=today + days - 1))
        if days > 1:
            t.say(f"A month's wage falls due to {title(each)}: {price_text(t, bill(each))}.", rule=RULE)
            news = Interruption.NOTICE
    return news


ALARMS.append(Alarm(_dawns, _fall_due))


def pay_hireling(t: Table, hireling: Hireling, payer: str) -> None:
    """A retainer who is still with the party puts it in their own purse."""
    paid = pay_from(t, Funds(payer), hireling.owed, RULE)
    retainer = t.game.creatures.get(hireling.id)
    if retainer and not retainer.is_dead and not retainer.buried:
        pay_into(t, Funds(retainer.id), paid)
    keep(t, replace(hireling, owed=hireling.owed - paid))
    text = f"{owner_name(t, payer)} pays {title(hireling)} {price_text(t, paid)} in wages."
    t.say(text, rule=RULE, about=retainer)


class PayWages(Command):
    """Pay a `hireling` what is owed, or with none named, all whom the sender's characters owe.

    It comes from each employer's purse and account, or if the GM says so, from the stash.
    """

    for_players = True
    hireling: Id = ""
    from_stash: bool = False

    def due(self, t: Table) -> list[tuple[Hireling, str]]:
        if self.from_stash and not t.actor.gm:
            raise Refusal("Only the GM pays from the stash.", rule=RULE)
        if self.hireling:
            chosen = [hireling_named(t, self.hireling)]
        else:
            seen = {key for key, each in t.game.creatures.items() if t.actor.gm or not each.hidden}
            chosen = [
                each
                for each in payroll(t.game).values()
                if t.actor.gm or t.game.owners.get(each.employer) == t.actor.seat
                if {each.id, each.employer} & t.game.creatures.keys() <= seen
            ]
        return [(each, STASH if self.from_stash else self.employer_of(t, each).id) for each in chosen if each.owed]

    def employer_of(self, t: Table, hireling: Hireling) -> Creature:
        if not living_employer(t.game, hireling.employer):
            raise Refusal(f"{hireling.name}'s employer is gone. The GM can pay from the stash, or name another.")
        return t.controlled(hireling.employer)

    def check_allowed(self, t: Table) -> None:
        due = self.due(t)
        if not due:
            raise Refusal("No wages are owed.", rule=RULE)
        for payer in dict.fromkeys(each for _, each in due):
            copper = sum(hireling.owed for hireling, each in due if each == payer)
            check_can_pay(t, Funds(payer), copper, RULE)

    def run(self, t: Table) -> None:
        for hireling, payer in self.due(t):
            pay_hireling(t, hireling, payer)
