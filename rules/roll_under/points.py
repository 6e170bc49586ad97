"""Points: earned by deeds, and spent on the ten purchases."""

from typing import Annotated, get_args

from msgspec import Meta

from rules.gear.packs import add_coins, pay
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.roll_under.creation import add_knack, change_body, change_max_hp
from rules.roll_under.numbers import RollUnderCommand, hero
from rules.state.creature import Creature
from rules.state.roll_under import Buyable, Knack, KnackKind, Purchase
from rules.table.command import Bonus, Id, Words
from rules.table.table import STALE, Table
from rules.table.wording import counted

DEEDS = (
    "A distinct personality",
    "Unusual entertainment",
    "Improvising that fits the plot",
    "Learning of a fellow character",
    "Finding and sharing a clue",
    "A heroic act or brilliant plan",
    "Good play with NPCs",
    "Moving the plot on",
)
PRICES: dict[Buyable, tuple[str, int]] = {
    "body": ("Body +1", 12),
    "mind": ("Mind +1", 12),
    "perception": ("Perception +1", 6),
    "hp": ("HP +1", 3),
    "mp": ("MP +1", 2),
    "silver": ("1 silver piece", 1),
    "skill": ("A skill rank", 5),
    "trait": ("A trait", 6),
    "manoeuvre": ("A combat manoeuvre", 6),
    "low_spell": ("A Low Magic spell", 3),
    "high_spell": ("A High Magic spell", 4),
}
KNACKS: dict[str, KnackKind] = {kind: kind for kind in get_args(KnackKind)}
RULE = "point-costs"


class TickDeed(RollUnderCommand):
    """Tick one of the eight deeds, numbered from 0, for a character. Players learn of it when it is paid."""

    creature: Id
    deed: Annotated[int, Meta(ge=0, lt=len(DEEDS))]
    on: bool = True

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        sheet = hero(creature)
        sheet.deeds = sorted({*sheet.deeds, self.deed} if self.on else set(sheet.deeds) - {self.deed})
        text = f"{creature.title}, {'ticked' if self.on else 'unticked'}: {DEEDS[self.deed].lower()}."
        t.say(text, kind="edit", rule="point-awards", to=GM_ONLY)


def _earners(t: Table) -> list[Creature]:
    return [each for each in t.game.roster() if each.is_character and hero(each).deeds]


class PayPoints(RollUnderCommand):
    """Pay a point for each tick, and clear the grid."""

    def check_allowed(self, t: Table) -> None:
        if not _earners(t):
            raise Refusal("No deed is ticked.", rule="point-awards")

    def run(self, t: Table) -> None:
        for earner in _earners(t):
            sheet = hero(earner)
            text, working = (
                f"{earner.title} earns {counted(len(sheet.deeds), 'point')}.",
                [DEEDS[n] for n in sheet.deeds],
            )
            sheet.points, sheet.deeds = sheet.points + len(sheet.deeds), []
            t.say(text, rule="point-awards", about=earner, working=working, story=True)


def describe(purchase: Purchase) -> str:
    return PRICES[purchase.what][0] + f": {purchase.name}" * bool(purchase.name)


def _apply(t: Table, creature: Creature, purchase: Purchase, by: int) -> None:
    """Everything else on the sheet is derived, so a raised attribute flows through by itself."""
    sheet = hero(creature)
    match purchase.what:
        case "body":
            change_body(creature, by)
        case "mind":
            sheet.mind += by
        case "perception":
            sheet.extra_perception += by
        case "hp":
            change_max_hp(creature, by)
        case "mp":
            sheet.extra_mp += by
        case "skill":
            sheet.skills[purchase.name] = max(0, sheet.skills.get(purchase.name, 0) + by)
        case "silver" if by > 0:
            add_coins(creature.pack, {"sp": 1})
        case "silver":
            pay(t, creature.pack, t.system.coins["sp"], RULE)
        case _ if by < 0:
            sheet.knacks = [each for each in sheet.knacks if each.id != purchase.id]


class SpendPoints(RollUnderCommand):
    """Buy something with points. A skill, trait, manoeuvre or spell takes a `name`."""

    for_players = True
    creature: Id
    what: Buyable
    name: Words = ""
    modifier: Bonus = 0

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        cost, points = PRICES[self.what][1], hero(creature).points
        t.require(cost <= points, RULE, f"That costs {cost}, and {creature.title} has {counted(points, 'point')}.")

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet, (label, cost) = hero(creature), PRICES[self.what]
        named = self.what == "skill" or self.what in KNACKS
        if named and not self.name:
            raise Refusal(f"{label} needs a name.")
        if self.what == "skill" and self.name not in t.book.rulings.skills:
            raise Refusal(f"There is no skill called {self.name}.")
        purchase = Purchase(t.token(), self.what, min(cost, sheet.points), self.name[:60] * named)
        if self.what in KNACKS:
            add_knack(sheet, Knack(purchase.id, KNACKS[self.what], purchase.name, self.modifier))
        _apply(t, creature, purchase, 1)
        sheet.points -= purchase.cost
        sheet.ledger.append(purchase)
        text = f"{creature.title} spends {counted(purchase.cost, 'point')}. {describe(purchase)}."
        t.say(text, rule=RULE, about=creature, story=True)


class RefundPoints(RollUnderCommand):
    """Take back a purchase in the ledger."""

    for_players = True
    creature: Id
    purchase: Id

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = hero(creature)
        purchase = next((each for each in sheet.ledger if each.id == self.purchase), None)
        if not purchase:
            raise Refusal(STALE)
        _apply(t, creature, purchase, -1)
        sheet.ledger.remove(purchase)
        sheet.points += purchase.cost
        t.say(
            f"{creature.title} is refunded {counted(purchase.cost, 'point')}. {describe(purchase)}.",
            rule=RULE,
            about=creature,
        )
