"""What a creature could do on its coming turn, so that orders are given with the controls of a live action."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.turns import can_fight
from rules.maps.strides import reach_in_a_fight
from rules.orders.giving import GiveOrders
from rules.orders.kinds import STAGES, stage_of
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.creature import PARTY, Creature, Turn
from rules.state.fight import Fight
from rules.state.game import Game
from rules.table.command import Offer
from rules.table.table import Person
from rules.visibility import rows
from rules.visibility.alerts import Alert, rescues
from rules.visibility.cards import Card, card
from rules.visibility.checker import Checker


class Ahead(Struct):
    card: Card
    stances: list[Offer]  # what would have to be declared
    reach: list[tuple[int, str]]  # as a token's


def ahead(book: Book, creature: Creature, second: int) -> Ahead:
    creature, figures = replace(creature, turn=Turn()), rows.profile(book, creature)
    its_turn = Fight(token="", began=0, phase="act", order=[[creature.side]])
    stances = [
        Offer("Withdraw", Declare(creature.id, leaving="withdraw")),
        Offer("Retreat", Declare(creature.id, leaving="retreat")),
    ]
    if book.on("defensive") and can_fight(creature):
        stances.insert(0, Offer("Fight defensively", Declare(creature.id, defensive=True)))
    reach = reach_in_a_fight(book, creature, figures.speed)
    return Ahead(card(book, creature, figures, its_turn, second), stances, reach)


def ahead_of(game: Game, reader: Person, key: str) -> Ahead | None:
    """For anyone whom the reader may give orders to."""
    creature = game.creatures.get(key)
    if not (game.fight and creature and creature.is_active and reader.controls(game, creature)):
        return None
    return ahead(game.book, creature, game.clock.now)


def must_wait(now: Card) -> bool:
    """In a fight, with no action to take before a later turn."""
    if now.mode != "act":
        return now.mode != "free"
    free_powers = (each for each in now.powers if not each.offer.barred)
    return not (now.may_act or any(free_powers) or None in now.barred_items.values())


def order_for_its_phase(checker: Checker, attack: Attack) -> Offer | None:
    """In the base game's turn, an attack whose phase is still to come can be ordered on the spot."""
    fight, attacker = checker.game.fight, checker.game.creatures.get(attack.attackers[0])
    if not (fight and fight.stage and attacker and attacker.side == PARTY and not attacker.turn.action):
        return None
    try:
        stage = stage_of(checker, attacker, attack)
    except Refusal:
        return None
    if stage not in STAGES[STAGES.index(fight.stage) + 1 :]:
        return None
    given = GiveOrders(attacker.id, [msgspec.to_builtins(attack)], add=True)
    checker.bar([offer := Offer("Order: attack", given, str(stage))])
    return None if offer.barred else offer


def rescue_orders(checker: Checker, helper: str, victim: str, *, named: bool = False) -> list[Offer]:
    game = checker.game
    doer, fallen = replace(game.creatures[helper], turn=Turn()), game.creatures[victim]
    if not (doer.is_character and can_fight(doer)) or not fallen.fall or fallen.is_dead or helper == victim:
        return []
    orders = [
        Offer(f"Order: {each.label}", GiveOrders(helper, [msgspec.to_builtins(each.command)], add=True), each.hint)
        for each in rescues(replace(game, fight=None), doer, fallen, named, checker.profile(game.creatures[helper]))
    ]
    checker.bar(orders)
    return orders


def order_rescues(checker: Checker, alerts: list[Alert], waiting: list[str], *, named: bool) -> None:
    """Those who cannot come to the fallen yet can be ordered to."""
    for alert in (each for each in alerts if each.kind == "fall"):
        if orders := [each for key in waiting for each in rescue_orders(checker, key, alert.creature, named=named)]:
            alert.rescues = [*(each for each in alert.rescues if not each.barred), *orders]
