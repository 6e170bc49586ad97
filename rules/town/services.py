"""What a settlement sells besides gear: mounts and vehicles, lodging, and a temple's spells."""

from functools import cache
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.data_files import load
from rules.effects.choices import check_choice
from rules.effects.powers import set_off
from rules.effects.targets import aimed_at
from rules.gear.carriers import carrier_kinds, check_may_gain, gain_carrier
from rules.gear.funds import Funds, check_can_pay, owner_name, pay_from, require_settlement
from rules.gear.packs import price_text
from rules.refusal import Refusal
from rules.settlements import price_in
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Heal, Power
from rules.state.settlements import Lodging
from rules.table.command import Command, Id
from rules.table.system import System
from rules.table.table import Table
from rules.table.wording import counted
from rules.town.upkeep import ROOMS


class TemplePrice(Struct, frozen=True):
    key: str
    level: int
    price: int


class TempleSpell(NamedTuple):
    key: str
    level: int
    price: int
    power: Power


@cache
def _temple_prices() -> list[TemplePrice]:
    return load("town/temple.toml", list[TemplePrice])


def temple_spells(system: System, book: Book) -> dict[str, TempleSpell]:
    powers = ((each, system.temple_spell(book, each.key)) for each in _temple_prices())
    return {each.key: TempleSpell(each.key, each.level, each.price, power) for each, power in powers if power}


def _character(t: Table, key: str) -> Creature:
    if not (creature := t.creature(key)).is_character:
        raise Refusal("That is only for characters.")
    return creature


def _asked(t: Table, key: str, usual: int, rule: str) -> int:
    here = require_settlement(t)
    price = price_in(here, key, usual)
    t.require(price is not None, rule, f"That cannot be had in {here.name}.")
    return usual if price is None else price


class _Purchase(Command):
    for_players = True
    holder: Id
    banked: bool = False

    @property
    def funds(self) -> Funds:
        return Funds(self.holder, self.banked)


class BuyCarrier(_Purchase):
    """Buy a beast, a vehicle or a boat. `holder` pays, from their account if `banked`."""

    kind: Id = ""

    def price(self, t: Table) -> int:
        check_may_gain(t, self.kind)
        return _asked(t, f"carrier:{self.kind}", carrier_kinds()[self.kind].price, "settlements")

    def check_allowed(self, t: Table) -> None:
        check_can_pay(t, self.funds, self.price(t), "settlements")

    def run(self, t: Table) -> None:
        paid = price_text(t, pay_from(t, self.funds, self.price(t), "settlements"))
        carrier = gain_carrier(t, self.kind)
        t.say(f"{owner_name(t, self.holder)} buys {carrier.name} for {paid}.", rule="settlements", story=True)


class PayLodging(_Purchase):
    """Pay ahead for a `guest`'s bed and board, or with none named, the whole party's."""

    guest: Id = ""
    room: Id = "common"
    nights: Annotated[int, Meta(ge=1, le=366)] = 1

    def guests(self, t: Table) -> list[Creature]:
        return [_character(t, self.guest)] if self.guest else [each for each in t.game.party() if not each.hidden]

    def price(self, t: Table) -> int:
        if self.room not in ROOMS:
            raise Refusal(f"The rooms are {', '.join(ROOMS)}.")
        return _asked(t, f"room:{self.room}", ROOMS[self.room], "lodging") * self.nights * len(self.guests(t))

    def check_allowed(self, t: Table) -> None:
        check_can_pay(t, self.funds, self.price(t), "lodging")
        if not self.guests(t):
            raise Refusal("There is nobody to lodge.")

    def run(self, t: Table) -> None:
        paid, today = price_text(t, pay_from(t, self.funds, self.price(t), "lodging")), t.game.clock.day
        here, guests = require_settlement(t), self.guests(t)
        for guest in guests:
            old = t.game.lodgings.get(guest.id)
            if not old or old.settlement != here.id or old.last < today:
                old = Lodging(here.id, self.room, today, today - 1)
            t.game.lodgings[guest.id] = replace(old, room=self.room, last=old.last + self.nights)
        text = f"{owner_name(t, self.holder)} pays {paid} for {counted(self.nights, 'night')} of {self.room} lodging."
        t.say(text, rule="lodging", working=[each.title for each in guests])


class BuySpell(_Purchase):
    """Have the temple cast a `spell` on a `patient`."""

    spell: Id = ""
    patient: Id = ""

    def terms(self, t: Table) -> tuple[TempleSpell, Hazard, int]:
        spells = temple_spells(t.system, t.book)
        if not (spell := spells.get(self.spell)):
            raise Refusal(f"A temple casts {', '.join(spells)}.")
        here, name = require_settlement(t), spell.power.name
        t.require(here.temple >= spell.level, "temple", f"Nobody in {here.name} can cast {name}.")
        hazard = Hazard(name, rule="temple", true_name=name, level=max(here.temple, spell.level))
        return spell, replace(hazard, tags=("magic", "spell")), _asked(t, f"spell:{spell.key}", spell.price, "temple")

    def check_allowed(self, t: Table) -> None:
        spell, hazard, price = self.terms(t)
        check_can_pay(t, self.funds, price, "temple")
        patient = _character(t, self.patient)
        only_heals = all(isinstance(each, Heal) for each in spell.power.effects)
        t.require(
            not only_heals or patient.hp < patient.max_hp or patient.fall, "temple", f"{patient.title} is unhurt."
        )
        check_choice(t, spell.power, hazard, aimed_at(t, patient, spell.power, [patient], hazard.name, "temple"))

    def run(self, t: Table) -> None:
        (spell, hazard, price), patient = self.terms(t), _character(t, self.patient)
        paid = price_text(t, pay_from(t, self.funds, price, "temple"))
        text = f"{owner_name(t, self.holder)} pays {paid}, and the temple casts {hazard.name} on {patient.title}."
        t.say(text, rule="temple", about=patient, story=True)
        set_off(t, patient, spell.power, [patient], hazard)
