"""Springing, disarming and editing a trap."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.turns import check_able, check_action, spend_action
from rules.effects.powers import set_off
from rules.effects.vetting import check_powers
from rules.exploration.places import OnFeature, amend, record
from rules.exploration.tripping import RULE, front_first, stop_waiting, trip, waiting
from rules.exploration.whereabouts import company, features_here, in_reach
from rules.exploration.written_traps import UNNAMED, trap_of
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.crawl import Feature, Place
from rules.state.creature import Creature
from rules.state.effects import Damage, Power, Powers
from rules.state.game import Game
from rules.state.traps import MOST_BONUS, Trap, TrapState, TrapTrigger
from rules.table.command import Command, Id, Ids, Words
from rules.table.system import System
from rules.table.table import STALE, Table
from rules.table.wording import listed


def find_trap(game: Game, feature_id: str) -> tuple[Place, Feature] | None:
    held = ((place, each) for place in game.places.values() for each in place.features)
    return next(((place, each) for place, each in held if each.id == feature_id and each.kind == "traps"), None)


def power_in(system: System, trap: Trap) -> Power:
    """A trap may have been written for the other game, whose saves have other names."""
    power = trap.power
    if not power.save or power.save in system.saves:
        return power
    is_mental = power.save in ("spells", "mental magic") and not any(isinstance(e, Damage) for e in power.effects)
    stand_ins = ("spells", "mental magic") * is_mental
    return replace(power, save=next((each for each in stand_ins if each in system.saves), "death"))


def attempt(t: Table, creature: Creature) -> str:
    """What is kept of a failure, so that it can be tried again at the next level."""
    return f"{creature.id} {t.system.level(creature)}"


def _put(t: Table, place: Place, feature: Feature) -> None:
    amend(t, place, features=tuple(feature if each.id == feature.id else each for each in place.features))


def _hits(t: Table, trap: Trap, victim: Creature) -> bool:
    if trap.attack is None or not (check := t.system.trap_attack(t, victim, trap.attack)):
        return True
    with t.unseen_if(victim.hidden):
        t.say(f"It {'hits' if check.passed else 'misses'} {victim.title}.", rule=RULE, about=victim, check=check)
    return check.passed


class OnTrap(OnFeature):
    def find(self, t: Table) -> tuple[Place, Feature]:
        place, feature = super().find(t)
        if feature.kind != "traps":
            raise Refusal("That is not a trap.")
        return place, feature


class SpringTrap(OnTrap):
    """Spring a trap on `victims`: with none, on whoever set it off, or else on the first in the marching order.

    With `tripped` it must still be waiting for the GM, so that a second click does nothing.
    """

    victims: Ids = []
    tripped: bool = False

    def check_allowed(self, t: Table) -> None:
        state = trap_of(self.find(t)[1]).state
        if self.tripped and not waiting(t.game, self.feature):
            raise Refusal(STALE)
        t.require(state == "armed", RULE, f"That trap is {state}.")
        self.caught(t)

    def caught(self, t: Table) -> list[Creature]:
        tripped = waiting(t.game, self.feature)
        chosen = self.victims or [key for key in (tripped.victims if tripped else ()) if key in t.game.creatures]
        if victims := [each for each in t.creatures(chosen) or front_first(t.game)[:1] if each.is_active]:
            return victims
        raise Refusal("Choose who it catches, among the living.", rule=RULE)

    def run(self, t: Table) -> None:
        (place, feature), victims = self.find(t), self.caught(t)
        trap, seen = trap_of(feature), [each.title for each in victims if not each.hidden]
        stop_waiting(t, feature.id)
        after = replace(trap, state="armed" if trap.resets else "sprung")
        _put(t, place, replace(feature, trap=after, state="shown" if seen else feature.state))
        name = (trap.power.name or UNNAMED).lower()
        record(t, t.game.places[place.id], "sprung", f"{name}, on {listed(each.title for each in victims)}")
        with t.unseen_if(not seen):
            what = f": {name}" * (name != UNNAMED.lower())
            text = f"A trap springs on {listed(seen or [each.title for each in victims])}{what}."
            t.say(text, rule=RULE, story=bool(seen), secret=[trap.power.text] * bool(trap.power.text))
            if hit := [each for each in victims if _hits(t, trap, each)]:
                set_off(t, hit[0], power_in(t.system, trap), hit, Hazard(name, rule=RULE, true_name=name))


class DisarmTrap(Command):
    """Have a character try to make safe a trap that the party has found. A failure may set it off."""

    for_players = True
    creature: Id
    feature: Id

    def find(self, t: Table) -> tuple[Place, Feature]:
        found = find_trap(t.game, self.feature)
        if not found or not (t.actor.gm or found[1].state == "shown"):
            raise Refusal("No such trap has been found.", rule=RULE)
        t.require(found[1].state == "shown", RULE, "The party has not found that trap.")
        return found

    def is_within_reach(self, t: Table, thief: Creature) -> bool:
        chart = t.game.charts.get(t.game.atlas.shown)
        if chart and self.feature in chart.marks:
            cells = chart.marks[self.feature].cells
            # A trap on a door is reached from either side.
            return any(cell in in_reach(t.game, chart, [thief], through_doors=True) for cell in cells)
        return thief in company(t.game) and any(each.id == self.feature for _, each in features_here(t.game))

    def check_allowed(self, t: Table) -> None:
        thief, trap = t.controlled(self.creature), trap_of(self.find(t)[1])
        if trap.state != "armed":
            raise Refusal(f"That trap is {trap.state}.", rule=RULE)
        if not t.system.feat_needs(t.book, thief, "disarm"):
            raise Refusal(f"{thief.title} has no skill with traps.", rule=RULE)
        check_able(t, thief)
        check_action(t, thief)
        t.require(self.is_within_reach(t, thief), RULE, f"{thief.title} is too far from it.")
        t.require(attempt(t, thief) not in trap.tried, RULE, f"{thief.title} has had a try at this trap.")

    def run(self, t: Table) -> None:
        thief, (place, feature) = t.controlled(self.creature), self.find(t)
        spend_action(t, thief, "other")
        trap, check = trap_of(feature), t.system.feat(t, thief, "disarm")
        outcome = "disarms" if check.passed else "fails to disarm"
        t.say(f"{thief.title} {outcome} the trap.", rule=RULE, about=thief, check=check, story=check.passed)
        if check.passed:
            stop_waiting(t, feature.id)
            _put(t, place, replace(feature, trap=replace(trap, state="disarmed")))
        else:
            _put(t, place, replace(feature, trap=replace(trap, tried=(*trap.tried, attempt(t, thief)))))
            trip(t, place, feature, [thief])


class EditTrap(OnTrap):
    """Change what is given of a trap. `chance` is in 6, `text` is what finding it tells, and `powers` holds one."""

    text: Words = ""
    trigger: TrapTrigger | None = None
    chance: Annotated[int, Meta(ge=0, le=6)] | None = None
    resets: bool | None = None
    attack: Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)] | None = None  # its bonus to hit
    rolls_to_hit: bool | None = None
    state: TrapState | None = None
    powers: Powers | None = None

    def bonus(self, old: Trap) -> int | None:
        bonus = old.attack if self.attack is None else self.attack
        return bonus if self.rolls_to_hit is None else (bonus or 0) if self.rolls_to_hit else None

    def run(self, t: Table) -> None:
        place, feature = self.find(t)
        if self.powers is not None and len(self.powers) != 1:
            raise Refusal("A trap has one power, which may have several effects.")
        check_powers(t, self.powers or ())
        old = trap_of(feature)
        new = Trap(
            power=self.powers[0] if self.powers else old.power,
            trigger=self.trigger or old.trigger,
            chance=old.chance if self.chance is None else self.chance,
            attack=self.bonus(old),
            resets=old.resets if self.resets is None else self.resets,
            state=self.state or old.state,
            tried=old.tried,
        )
        text = self.text or feature.text
        _put(t, place, replace(feature, text=text, trap=new))
        if new.state != "armed":
            stop_waiting(t, feature.id)
        shows = feature.state == "shown" and (text, new.state) != (feature.text, old.state)
        change = f"is now {new.state}" if new.state != old.state else "is changed"
        t.say(f"A trap {change}: {text}", kind="edit", rule=RULE, to=EVERYONE if shows else GM_ONLY)
