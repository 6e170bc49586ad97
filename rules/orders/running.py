"""Running a round from orders."""

from collections import Counter
from typing import ClassVar

from rules.combat.attacks import Cleave
from rules.combat.declarations import Declare
from rules.combat.morale import CheckMorale, members
from rules.combat.rounds import Advance, current_fight, stages
from rules.combat.turns import can_fight
from rules.health.saves import RollSave, owed_saves
from rules.log import GM_ONLY
from rules.orders.closing import Surroundings
from rules.orders.kinds import targets_of
from rules.orders.plays import Plays
from rules.orders.stops import all_stops, choice_owed, rulings_owed
from rules.orders.stored import commands_in, due_orders, standing_orders_of
from rules.orders.targets import plain_targets
from rules.orders.turns import TurnTaker
from rules.refusal import Refusal
from rules.state.creature import PARTY, Creature
from rules.state.fight import CleavePrompt, Fight
from rules.state.orders import Halt, Stop
from rules.table.command import Command, Id
from rules.table.effort import MOST_EFFORT
from rules.table.strikes import Strike
from rules.table.table import Table

RULE = "running-a-round"
OWN_DICE = "A round that is run uses the server's dice. To throw your own, play it a step at a time."
# It stops between turns well before the limit, past which all of it would be refused.
_ENOUGH_EFFORT = MOST_EFFORT // 2


class RunRound(Command):
    """Play the rest of the round. It stops for what needs the GM, and goes on from there when it is sent again.

    `token` is the fight's. With `skip_absent`, characters with neither orders nor standing orders hold.
    `unattended` is for when no GM is there: it skips the absent too, and goes past nothing that waits for the GM.
    """

    token: Id
    skip_absent: bool = False
    unattended: bool = False

    def check_allowed(self, t: Table) -> None:
        current_fight(t, self.token)
        if self.faces or self.real_dice:
            raise Refusal(OWN_DICE, rule=RULE)

    def run(self, t: Table) -> None:
        if self.real_dice is not None:
            t.say(OWN_DICE, rule=RULE, to=GM_ONLY)
        _Round(Plays(t, {}), self).play()


class ReplayRound(Command):
    """Run a round again with the dice that it had, and with these blows in place of those plays' own."""

    in_api: ClassVar[bool] = False
    original: RunRound
    amended: dict[str, list[Strike]] = {}
    insist_on: str = ""  # an attacker whose refusal is passed on

    def run(self, t: Table) -> None:
        _Round(Plays(t, self.amended, self.insist_on), self.original).play()


class _Round:
    def __init__(self, plays: Plays, command: RunRound) -> None:
        self.plays, self.t, self.game = plays, plays.t, plays.t.game
        halt = self.game.halt or Halt()
        self.passed = {*halt.passed, *(each.key for each in halt.stops if not command.unattended)}
        self.skips_absent = command.skip_absent or command.unattended
        self.passed.update(map(self.absence, self.given_up_on()))
        self.taken: set[str] = set()  # in this turn or phase
        self.set_upon = Counter[str]()
        # Whoever is helped up in mid-round had no chance to give orders, and is not waited for.
        self.were_down = {each.id for each in self.game.party() if not can_fight(each)}

    @property
    def fight(self) -> Fight:
        return current_fight(self.t)

    def absence(self, creature: str) -> str:
        """Among the stops that were passed, it stands for all of that character's in this round."""
        return f"absent/{creature}/{self.fight.round}"

    def given_up_on(self) -> list[str]:
        """Whoever has moved is at the table, and is still asked in each of the base game's phases."""
        if self.skips_absent:
            return [each.id for each in self.game.party()]
        passed = (each.creature for each in all_stops(self.t) if each.kind == "orders" and each.key in self.passed)
        return [key for key in passed if not self.game.creatures[key].turn.moved]

    def play(self) -> None:
        t = self.t
        t.rely_on_everyone()
        # Sending it again goes past a stop, so a second click must not count as that.
        self.fight.token = t.token()
        stops = self.until_stopped(self.fight.round)
        if stops:
            t.say(f"The round waits: {' '.join(each.words for each in stops)}", rule=RULE, to=GM_ONLY)
        keys = [*(each.key for each in all_stops(t)), *(self.absence(each.id) for each in self.game.party())]
        passed = tuple(key for key in keys if key in self.passed)
        self.game.halt = Halt(tuple(stops), passed) if stops or passed else None

    def until_stopped(self, number: int) -> list[Stop]:
        while True:
            self.settle()
            if stops := [each for each in rulings_owed(self.t, self.fight) if each.key not in self.passed]:
                return stops
            if self.fight.round != number:
                return []
            if self.fight.phase == "declare":
                self.declare_defences()
            elif self.fight.phase == "act":
                if self.t.effort.spent > _ENOUGH_EFFORT and self.t.entries:
                    return [Stop(self.fight.token, "more", "That is as much as one step can play.")]
                if (awaited := self.take_next_turn()) is None:
                    continue
                if awaited:
                    return awaited
                self.note_who_holds()
            self.taken.clear()
            self.plays.do("", Advance(self.fight.token))

    def settle(self) -> None:
        """Saves, free attacks and morale, as soon as they are owed."""
        while True:
            if saves := owed_saves(self.game):
                self.plays.do(saves[0].creature, RollSave(saves[0].token))
            elif cleave := next((each for each in self.game.owed() if isinstance(each, CleavePrompt)), None):
                self.cleave(cleave)
            elif not self.check_morale():
                return

    def cleave(self, prompt: CleavePrompt) -> None:
        near = Surroundings(self.t, self.game.creatures[prompt.creature])
        target = next((each for each in plain_targets(near, self.set_upon) if near.bearing(each).adjacent), None)
        if not target or self.plays.attempt(self.t.actor, prompt.creature, Cleave(prompt.token, target.id)):
            self.plays.do(prompt.creature, Cleave(prompt.token))

    def check_morale(self) -> bool:
        for side, morale in sorted(self.game.morale.items()):
            is_due = morale.due and any(each.is_active for each in members(self.game, side))
            if is_due and not self.plays.attempt(self.t.actor, morale.token, CheckMorale(side, morale.token)):
                return True
        return False

    def declare_defences(self) -> None:
        for key in [each.id for each in self.game.party() if self.t.book.on("defensive") and self.defends(each)]:
            leaving = self.game.creatures[key].turn.leaving
            self.plays.attempt(self.t.actor, key, Declare(key, leaving=leaving, defensive=True))

    def defends(self, character: Creature) -> bool:
        has_chosen = character.turn.spell or character.turn.defensive or due_orders(self.game, character.id)
        return standing_orders_of(self.game, character.id).action == "defend" and not has_chosen

    def take_next_turn(self) -> list[Stop] | None:
        """Gives None if someone was played, and otherwise whoever is waited for."""
        fight, stops = self.fight, []
        waiting = [each for each in self.game.roster() if each.id not in self.taken and self.has_the_turn(fight, each)]
        for creature in sorted(waiting, key=self.haste):
            self.t.effort.spend(2)
            stop = choice_owed(self.t, fight, creature)
            if stop and self.waits_for(stop):
                # It may yet have a friend to help, which needs no asking.
                taker = TurnTaker(self.plays, creature.id, self.set_upon)
                if not (standing_orders_of(self.game, creature.id).help_fallen and taker.help_fallen(None)):
                    stops.append(stop)
                    continue
            else:
                TurnTaker(self.plays, creature.id, self.set_upon).take()
            self.taken.add(creature.id)
            return None
        return stops

    def waits_for(self, stop: Stop) -> bool:
        is_excused = self.skips_absent or self.absence(stop.creature) in self.passed or stop.creature in self.were_down
        return stop.key not in self.passed and not (stop.kind == "orders" and is_excused)

    def haste(self, creature: Creature) -> int:
        """Orders for a friend come first, so that nobody breaks off to help someone who is being seen to.

        The fallen come last, as they may be on their feet by then.
        """
        if not can_fight(creature):
            return 3
        if not (orders := due_orders(self.game, creature.id)):
            return 2
        named = (self.game.creatures.get(key) for each in commands_in(orders) for key in targets_of(each))
        return 0 if any(each and each.side == creature.side for each in named) else 1

    def has_the_turn(self, fight: Fight, creature: Creature) -> bool:
        if creature.turn.action or not (creature.is_active or creature.turn.last_blow):
            return False
        if not creature.hidden:
            return creature.side in fight.acting
        # A hidden creature acts only by orders, in the foes' turn or, if they have none, after the party's.
        foes_have_a_turn = any(side != PARTY for sides in fight.order for side in sides)
        return bool(due_orders(self.game, creature.id)) and (fight.acting != [PARTY] or not foes_have_a_turn)

    def note_who_holds(self) -> None:
        """In the same words whatever the reason, which is for its owner to know."""
        fight = self.fight
        if PARTY not in fight.acting or (fight.stage and fight.stage != stages(self.t, fight)[-1]):
            return
        for each in self.game.party():
            if can_fight(each) and not (each.turn.action or each.turn.defensive or each.id in self.plays.undone):
                self.t.say(f"{each.title} holds back.", rule=RULE, about=each)
