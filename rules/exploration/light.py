"""Torches, lanterns and magical light, burning on the game clock."""

from collections.abc import Iterable
from typing import Literal

from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.combat.turns import is_conscious
from rules.exploration.whereabouts import marching_order
from rules.gear.packs import take
from rules.refusal import Refusal
from rules.state.clock import TURN
from rules.state.crawl import Light
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import STALE, Table

RULE = "time"
FLAME_FEET = 30
MOST_LIGHTS = 30
# What each flame burns, and for how many turns.
FLAMES = {"torch": ("torch", 6), "lantern": ("oil", 24)}


def is_flame(light: Light) -> bool:
    return light.name.lower() in FLAMES


def lights(game: Game) -> list[Light]:
    """Those whose bearers are here. One in a dead hand burns on."""
    return [
        each for each in game.crawl.lights if each.bearer in game.creatures and game.creatures[each.bearer].is_present
    ]


def _whose(t: Table, light: Light) -> str:
    bearer = t.game.creatures.get(light.bearer)
    return f"{bearer.title}'s {light.name.lower()}" if bearer else f"A dropped {light.name.lower()}"


def kindle(t: Table, bearer: Creature, name: str, radius: int, seconds: int | None) -> None:
    t.game.crawl.lights = [each for each in t.game.crawl.lights if each.bearer in t.game.creatures]
    if len(t.game.crawl.lights) >= MOST_LIGHTS:
        raise Refusal(f"The party already has {MOST_LIGHTS} lights.")
    t.game.crawl.lights.append(Light(t.token(), name, bearer.id, radius, None if seconds is None else t.now + seconds))
    t.say(f"{bearer.title} has a light: {name.lower()}.", rule=RULE, about=bearer)


def _douse(t: Table, light: Light) -> None:
    if light.until is not None and light.until > t.now and is_flame(light):
        light.left, light.until = light.until - t.now, None
    else:
        t.game.crawl.lights.remove(light)


def douse_all(t: Table) -> None:
    for light in [each for each in t.game.crawl.lights if each.is_lit and is_flame(each)]:
        _douse(t, light)


def pass_on_lights(t: Table, borne: list[Light]) -> None:
    """Of the lights that the party had before a command, those whose bearers have since left it."""
    if not borne:
        return
    still = lights(t.game)
    for light in [each for each in borne if each.is_lit and each in t.game.crawl.lights and each not in still]:
        taker = next(filter(is_conscious, marching_order(t.game)), None)
        if taker and is_flame(light):
            t.say(f"{_whose(t, light)} passes to {taker.title}.", rule=RULE)
            light.bearer = taker.id
        else:
            dark = " It is dark." * (not any(each.is_lit for each in lights(t.game)))
            t.say(f"{_whose(t, light)} is no longer with the party.{dark}", rule=RULE)


def _times(t: Table) -> Iterable[int]:
    return (each.until - ahead for each in t.game.crawl.lights if each.until is not None for ahead in (TURN, 0))


def _burn(t: Table) -> Interruption:
    interruption = Interruption.NOTHING
    for light in list(t.game.crawl.lights):
        if light.until is not None and light.until <= t.now:
            t.game.crawl.lights.remove(light)
            dark = " It is dark." * (not any(each.is_lit for each in lights(t.game)))
            t.say(f"{_whose(t, light)} goes out.{dark}", rule=RULE)
            interruption = Interruption.EVENT
        elif light.until is not None and light.until - TURN <= t.now and not light.warned:
            light.warned, interruption = True, max(interruption, Interruption.NOTICE)
            t.say(f"{_whose(t, light)} is guttering: 1 turn left.", rule=RULE)
    return interruption


ALARMS.append(Alarm(_times, _burn))


class LightFlame(Command):
    """Light a torch, or fill and light a lantern."""

    for_players = True
    creature: Id
    flame: Literal["torch", "lantern"] = "torch"

    def run(self, t: Table) -> None:
        bearer = t.controlled(self.creature)
        if not bearer.is_character or not bearer.is_active:
            raise Refusal(f"{bearer.title} cannot carry the party's light.")
        burns, turns = FLAMES[self.flame]
        t.require(bearer.pack.find(self.flame), RULE, f"{bearer.title} has no {self.flame}.")
        fuel = bearer.pack.find(burns)
        t.require(fuel, RULE, f"{bearer.title} has no {burns}.")
        if fuel:
            take(t, bearer.pack, fuel)
        kindle(t, bearer, self.flame.capitalize(), FLAME_FEET, turns * TURN)


class TendLight(Command):
    """Put a light out, light it again, or hand it `to` another character."""

    for_players = True
    light: Id
    lit: bool = True
    to: Id = ""

    def run(self, t: Table) -> None:
        light = next((each for each in lights(t.game) if each.id == self.light), None)
        if not light:
            raise Refusal(STALE)
        if not t.creature(light.bearer).is_dead:
            t.controlled(light.bearer)
        if self.to:
            taker = t.creature(self.to)
            if taker not in t.game.party():
                raise Refusal(f"{taker.title} cannot carry the party's light.")
            t.say(f"{_whose(t, light)} passes to {taker.title}.", rule=RULE)
            light.bearer = taker.id
        elif self.lit == light.is_lit:
            raise Refusal(STALE)
        elif self.lit:
            light.until, light.left = t.now + light.left, 0
            t.say(f"{_whose(t, light)} is lit again.", rule=RULE)
        else:
            t.say(f"{_whose(t, light)} is put out.", rule=RULE)
            _douse(t, light)
