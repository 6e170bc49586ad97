"""Who has yet to say what they will do."""

from rules.combat.turns import can_fight
from rules.orders.stored import orders_of
from rules.state.creature import Creature
from rules.state.game import Game


def lacks_orders(game: Game, creature: Creature) -> bool:
    """A character in a fight who could act, and has neither orders nor a standing action. Anyone may know this."""
    if not game.fight or not creature.is_character or creature.hidden or not can_fight(creature):
        return False
    standing = game.standing_orders.get(creature.id)
    return not orders_of(game, creature.id) and not (standing and standing.action)
