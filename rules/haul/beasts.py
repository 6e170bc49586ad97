"""Gaining, riding, feeding and losing beasts, vehicles and boats."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.gear.carriers import beasts, carrier_named, check_may_gain, gain_carrier, kind_of, part_with
from rules.gear.loads import STARVING_DAYS, is_hauling, party_pace
from rules.gear.packs import take
from rules.haul.caches import contents, hide_away, lift
from rules.haul.sharing import share_out
from rules.haul.surroundings import has_grazing
from rules.refusal import Refusal
from rules.state.clock import DAY
from rules.state.creature import Creature
from rules.state.haul import Carrier
from rules.table.command import Command, Id, Name
from rules.table.table import Table
from rules.table.wording import counted, listed

RULE = "beasts"
FATAL_DAYS = 7


def _announce(t: Table, text: str) -> None:
    if is_hauling(t.book):
        share_out(t)
    t.say(f"{text} {party_pace(t.game, t.system).words}", rule=RULE)


def _seat(t: Table, carrier: Carrier, rider: Creature | None) -> None:
    """The attack's Mounted chip follows the saddle."""
    if old := t.game.creatures.get(carrier.rider):
        old.aim.situation.pop("mounted", None)
    if rider and t.book.on("mounted") and not t.game.crawl.depth:
        rider.aim.situation["mounted"] = 1
    t.game.carriers[carrier.id] = replace(t.game.carriers[carrier.id], rider=rider.id if rider else "")


class AddCarrier(Command):
    """Give the party a beast, a vehicle or a boat without paying. `kind` is such as "mule", "cart" or "canoe"."""

    kind: Id
    name: Annotated[str, Meta(max_length=60)] = ""

    def check_allowed(self, t: Table) -> None:
        check_may_gain(t, self.kind)

    def run(self, t: Table) -> None:
        _announce(t, f"The party gains {gain_carrier(t, self.kind, self.name).name}.")


class EditCarrier(Command):
    """Rename a beast, vehicle or boat, or say whether it `waits` behind. The GM may set its days `hungry`."""

    for_players = True
    carrier: Id
    name: Name | None = None
    waits: bool | None = None
    hungry: Annotated[int, Meta(ge=0, lt=FATAL_DAYS)] | None = None

    def check_allowed(self, t: Table) -> None:
        carrier = carrier_named(t, self.carrier)
        t.require(t.actor.gm or self.hungry is None, RULE, "The GM says how hungry a beast is.")
        t.require(
            self.waits in (None, carrier.waits) or not t.game.fight, RULE, "There is no time for that in a fight."
        )

    def run(self, t: Table) -> None:
        old = carrier_named(t, self.carrier)
        new = t.game.carriers[old.id] = replace(old, **self.given("name", "waits", "hungry"))
        if new.name != old.name:
            t.say(f"{old.name} is now called {new.name}.", kind="edit").speaker = t.actor.name
        if new.hungry != old.hungry:
            _announce(t, f"{new.name} has gone {counted(new.hungry, 'day')} without food.")
        if new.waits != old.waits:
            _seat(t, new, None)
            _announce(t, f"{new.name} {'is left to wait' if new.waits else 'goes with the party'}.")


class Ride(Command):
    """Put a character on a beast, or with no `carrier`, on foot."""

    for_players = True
    creature: Id
    carrier: Id = ""

    def check_allowed(self, t: Table) -> None:
        if (rider := t.controlled(self.creature)) not in t.game.party():
            raise Refusal("Only those who are with the party can ride.")
        if not self.carrier:
            return
        mount = carrier_named(t, self.carrier)
        if kind_of(mount).sort != "beast" or mount.waits:
            raise Refusal(f"{mount.name} is not here to be ridden.", rule=RULE)
        if t.game.crawl.depth:
            raise Refusal("Nobody rides underground.", rule=RULE)
        other = next((each.title for each in t.game.party() if each.id == mount.rider != rider.id), "")
        t.require(not other, RULE, f"{other} is riding {mount.name}.")

    def run(self, t: Table) -> None:
        rider = t.controlled(self.creature)
        for carrier in [each for each in t.game.carriers.values() if each.rider == rider.id]:
            _seat(t, carrier, None)
        if mount := t.game.carriers.get(self.carrier):
            _seat(t, mount, rider)
        _announce(t, f"{rider.title} {f'rides {mount.name}' if mount else 'goes on foot'}.")


class LoseCarrier(Command):
    """A beast, vehicle or boat is dead, wrecked or gone. `with_load`, its share of the stash goes too."""

    carrier: Id
    with_load: bool = False

    def check_allowed(self, t: Table) -> None:
        carrier_named(t, self.carrier)

    def run(self, t: Table) -> None:
        carrier, more = carrier_named(t, self.carrier), ""
        if self.with_load and is_hauling(t.book) and carrier.hauls:
            pack = lift(t, carrier.hauls)
            more = f", with {contents(pack)}"
            hide_away(t, pack, f"On {carrier.name}", lost=True)
        _seat(t, carrier, None)
        part_with(t, carrier)
        _announce(t, f"The party loses {carrier.name}{more}.")


def _dawns(t: Table) -> Iterable[int]:
    return ((t.now // DAY + 1) * DAY,) if t.game.carriers and t.book.on("provisions") else ()


def _eats_fodder(t: Table) -> bool:
    for pack in t.game.party_packs():
        if fodder := pack.find("fodder"):
            take(t, pack, fodder)
            return True
    return False


def _feed(t: Table) -> Interruption:
    if t.now % DAY or not _dawns(t):
        return Interruption.NOTHING
    today, unfed = t.game.clock.day, []
    for beast in [each for each in beasts(t.game) if each.fed_on != today]:
        hungry = 0 if has_grazing(t.game, beast) or _eats_fodder(t) else beast.hungry + 1
        t.game.carriers[beast.id] = beast = replace(beast, hungry=hungry, fed_on=today)
        if hungry >= FATAL_DAYS:
            _seat(t, beast, None)
            part_with(t, beast)
            t.say(f"{beast.name} has starved to death.", rule=RULE, story=True)
        elif hungry:
            unfed.append(f"{beast.name} ({counted(hungry, 'day')}{', at half speed' * (hungry >= STARVING_DAYS)})")
    if unfed:
        t.say(f"There is no grazing and no fodder for {listed(unfed)}.", rule=RULE)
    return Interruption.NOTICE if unfed else Interruption.NOTHING


ALARMS.append(Alarm(_dawns, _feed))
