"""One creature's turn, or its part in one phase of it: from its orders, its standing orders, or a plain attack."""

from collections import Counter
from itertools import chain

from msgspec.structs import replace

from rules.combat.actions import Act, Rescue
from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.rounds import current_fight, stages
from rules.combat.turns import can_fight
from rules.health.coma import needs_care
from rules.health.damage import needs_rescue
from rules.log import GM_ONLY
from rules.maps.tokens import MoveToken
from rules.orders.closing import Approach, Surroundings
from rules.orders.kinds import RULE, STAGES, Action, Aimed, Moving, Orderable, is_declared, stage_of, targets_of
from rules.orders.plays import Plays
from rules.orders.stored import (
    commands_in,
    due_orders,
    giver,
    keep_only,
    player_at,
    standing_orders_of,
    tell_owner,
)
from rules.orders.targets import are_enemies, fallback_target, plain_targets
from rules.refusal import Refusal
from rules.state.creature import PARTY, Creature
from rules.state.orders import Orders
from rules.table.system import Weapon
from rules.table.table import Person

_TARGETS_TRIED = 3


class TurnTaker:
    def __init__(self, plays: Plays, key: str, set_upon: Counter[str]) -> None:
        """`set_upon` counts the monsters that have gone for each target, so that they spread out."""
        self.plays, self.t, self.key, self.set_upon = plays, plays.t, key, set_upon
        self._last_seen = self.t.game.creatures[key]
        fight = current_fight(self.t)
        self.stage = fight.stage if self.creature.side == PARTY else None
        self.is_last_stage = not self.stage or self.stage == stages(self.t, fight)[-1]

    @property
    def creature(self) -> Creature:
        """One that was summoned can vanish in the middle of its turn."""
        self._last_seen = self.t.game.creatures.get(self.key, self._last_seen)
        return self._last_seen

    @property
    def near(self) -> Surroundings:
        return Surroundings(self.t, self.creature)

    @property
    def is_free(self) -> bool:
        creature = self.t.game.creatures.get(self.key)
        return bool(creature and can_fight(creature) and not creature.turn.action) and self.key not in self.plays.undone

    @property
    def may_move(self) -> bool:
        return self.stage in (None, "move") and not self.creature.turn.moved and self.creature.can("move")

    @property
    def owner(self) -> Person:
        return player_at(self.t, self.t.game.owners.get(self.key)) or self.t.actor

    def take(self) -> None:
        orders, standing = due_orders(self.t.game, self.key), standing_orders_of(self.t.game, self.key)
        if standing.help_fallen and self.help_fallen(orders):
            return
        if orders and self.follow(orders):
            return
        if not self.is_free or (creature := self.creature).hidden or creature.readied or creature.is_subdued:
            return
        if not creature.is_character or (standing.action == "attack" and not creature.turn.defensive):
            self.attack_plainly()

    # Orders

    def follow(self, orders: Orders) -> bool:
        """Plays those that are due. Gives whether they have settled what the action is."""
        actor, commands, is_settled, waiting = giver(self.t, orders), commands_in(orders), False, list[bool]()
        for command in commands:
            waiting.append(not self.is_due(command, after_another=any(waiting)))
        keep_only(self.t.game, self.key, waiting)
        if not actor:
            return False
        for step, command, waits in zip(orders.steps, commands, waiting, strict=True):
            if self.key not in self.t.game.creatures:
                return True
            if waits:
                is_settled |= isinstance(command, Action)
                self.close_in_ahead(actor, orders, command)
            elif not (isinstance(command, Declare) and is_declared(self.creature, command)):
                is_settled |= self.obey(actor, orders, command, step.words)
        return is_settled

    def is_due(self, command: Orderable, *, after_another: bool) -> bool:
        if not self.stage or self.is_last_stage:
            return True
        try:
            stage = stage_of(self.t, self.creature, command)
        except Refusal:
            return True
        return STAGES.index(stage) <= STAGES.index(self.stage) if stage else not after_another

    def obey(self, actor: Person, orders: Orders, command: Orderable, words: str) -> bool:
        """Gives whether that settles the action, as it does when the fallback is to hold."""
        aimed = self.aimed_again(orders, command)
        if not aimed:
            self.tell(f"{self.creature.title} has nobody left for the order to {words}.")
            return self.holds(actor, orders)
        if refusal := self.reach_and_play(actor, aimed):
            self.tell(f"{self.creature.title} cannot {words}. {refusal.message}")
            other = self.at_fallback(orders, aimed, aimed.targets) if isinstance(aimed, Attack) else None
            if other and not self.reach_and_play(actor, other):
                return True
            return isinstance(aimed, Attack) and self.holds(actor, orders)
        return not self.is_free

    def holds(self, actor: Person, orders: Orders) -> bool:
        return orders.fallback == "hold" and not self.plays.attempt(actor, self.key, Act(self.key))

    def aimed_again(self, orders: Orders, command: Orderable) -> Orderable | None:
        """Without the foes who have fallen or gone since it was given."""
        if not isinstance(command, Aimed):
            return command
        lost = [key for key in command.targets if self.is_lost(orders, key, to_a_blow=isinstance(command, Attack))]
        left = [key for key in command.targets if key not in lost]
        if left or not lost or getattr(command, "aim", None) is not None:
            return replace(command, targets=left)
        # What may have been meant for a friend, such as a cure, must not go to a foe.
        seen = (each for each in self.t.game.creatures.values() if not each.hidden)
        foes = {each.id for each in seen if are_enemies(self.creature, each)}
        is_hostile = isinstance(command, Attack) or foes.issuperset(lost)
        return self.at_fallback(orders, command, lost) if is_hostile else None

    def is_lost(self, orders: Orders, key: str, *, to_a_blow: bool) -> bool:
        target = self.t.game.creatures.get(key)
        if not target or (target.hidden and self.creature.is_character):
            return True
        if target.side == self.creature.side:
            return False
        has_fallen = target.fall is not None and key not in orders.fallen
        return has_fallen or not target.is_present or (to_a_blow and target.is_dead)

    def at_fallback(self, orders: Orders, command: Aimed, lost: list[str]) -> Aimed | None:
        if not (target := fallback_target(self.near, orders, lost)):
            return None
        command = replace(command, targets=[target.id])
        if isinstance(command, Attack):
            # Cover and range were said of the first target.
            lasting = {chip.key for chip in self.t.system.chips(self.t.book) if chip.lasting}
            command.situation = {key: value for key, value in command.situation.items() if key in lasting}
            command.from_map = True
        return command

    def tell(self, text: str) -> None:
        tell_owner(self.t, self.creature, text)

    # Getting there

    def within_arms_reach(self, command: Orderable) -> Creature | None:
        """Whom it has to stand beside, for a blow or for first aid."""
        if isinstance(command, Attack):
            weapons = self.t.weapons(self.creature)
            weapon = next((each for each in weapons if each.key == (command.weapon or self.creature.aim.weapon)), None)
            weapon = weapon if weapon or command.weapon else next(iter(weapons), None)
            if not weapon or weapon.missile:
                return None
        elif not isinstance(command, Rescue):
            return None
        target = self.t.game.creatures.get(targets_of(command)[0])
        return target if target and not target.hidden else None

    def walk(self, actor: Person, approach: Approach) -> None:
        if approach.cell is not None and not self.plays.attempt(actor, self.key, MoveToken(self.key, approach.cell)):
            self.creature.turn.moved = True

    def close_in_ahead(self, actor: Person, orders: Orders, command: Orderable) -> None:
        """In the base game's phases, the move comes well before the blow."""
        aimed = self.aimed_again(orders, command) if self.may_move and self.is_free else None
        if aimed and (target := self.within_arms_reach(aimed)):
            self.walk(actor, self.near.approach(target, may_move=True))

    def reach_and_play(self, actor: Person, command: Orderable) -> Refusal | None:
        if self.is_free and (target := self.within_arms_reach(command)):
            self.walk(actor, self.near.approach(target, self.may_move))
            target = self.t.game.creatures.get(target.id, target)
            if not self.near.approach(target, may_move=False).arrives:
                return Refusal(f"{target.title} is out of reach.")
        refusal = self.plays.attempt(actor, self.key, command)
        # The GM's moves are not measured, so nothing else notes that one was made.
        self.creature.turn.moved |= isinstance(command, MoveToken) and not refusal
        return refusal

    # With no orders

    def help_fallen(self, orders: Orders | None) -> bool:
        """It breaks off a move, an attack or holding back, but only for someone who fell after those were ordered."""
        creature, commands = self.creature, commands_in(orders) if orders else []
        if not self.is_free or (creature.turn.spell and not creature.turn.spell_lost):
            return False
        if any(isinstance(each, Action) and not isinstance(each, Attack | Act) for each in commands):
            return False
        known, near = orders.fallen if orders and commands else (), self.near
        down = [each for each in self.t.game.party() if needs_rescue(self.t, each) or needs_care(each)]
        down = [each for each in down if each is not creature and not each.hidden and each.id not in known]
        if not (victim := min(down, key=lambda each: near.bearing(each).feet, default=None)):
            return False
        approach, title = near.approach(victim, self.may_move), victim.title
        if not approach.arrives and (commands or approach.cell is None):
            return False
        self.walk(self.owner, approach)
        if approach.arrives and self.reach_and_play(self.owner, Rescue(self.key, victim.id)):
            return False
        if any(isinstance(each, Action | Moving) for each in commands):
            self.tell(f"{self.creature.title} leaves their orders to help {title}.")
        if orders:
            keep_only(self.t.game, self.key, [])
        return True

    def plain_weapon(self) -> Weapon | None:
        """The one last used, while it lasts."""
        weapons = [each for each in self.t.weapons(self.creature) if each.left != 0]
        last = (each for each in weapons if each.key == self.creature.aim.weapon and self.creature.is_character)
        return next(last, next(iter(weapons), None))

    def attack_plainly(self) -> None:
        if not self.creature.can("attack") or not (weapon := self.plain_weapon()):
            return
        near, actor = self.near, self.owner
        if not (targets := plain_targets(near, self.set_upon)[:_TARGETS_TRIED]):
            return
        if not weapon.missile:
            approaches = ((each, near.approach(each, self.may_move)) for each in targets)
            first = next(approaches)
            target, approach = next((each for each in chain([first], approaches) if each[1].arrives), first)
            missiles = (each for each in self.t.weapons(self.creature) if each.missile and each.left != 0)
            if approach.arrives or self.creature.is_character or not (missile := next(missiles, None)):
                self.walk(actor, approach)
                targets = [target]
            else:
                weapon = missile
        self.strike(actor, weapon, [each.id for each in targets])

    def strike(self, actor: Person, weapon: Weapon, targets: list[str]) -> None:
        refusal, is_monster = None, not self.creature.is_character
        for target in targets:
            attack = Attack([self.key], [target], weapon.key)
            if not self.is_due(attack, after_another=False):
                return
            if not (refusal := self.reach_and_play(actor, attack)):
                self.set_upon[target] += is_monster
                return
        if refusal and self.creature.is_character:
            self.tell(f"{self.creature.title} cannot keep attacking. {refusal.message}")
        elif refusal:
            text = f"{self.creature.title} does not attack. {refusal.message}"
            self.t.say(text, rule=RULE, about=self.creature, to=GM_ONLY)
