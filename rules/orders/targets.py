"""Whom to go for when nobody has said. It rolls no dice, and never rests on anyone who is hidden."""

from collections import Counter

from rules.effects.kinds.confusion import TURNS_ON_FRIENDS
from rules.exploration.whereabouts import marching_order
from rules.orders.closing import Surroundings
from rules.state.creature import BYSTANDERS, PARTY, Creature
from rules.state.game import Game
from rules.state.orders import Orders


def is_standing(creature: Creature) -> bool:
    return creature.is_active and not (creature.hidden or creature.fall or creature.is_subdued)


def are_enemies(one: Creature, other: Creature) -> bool:
    """Every other side is against the party, but for bystanders."""
    sides = {one.side, other.side}
    return len(sides) == 2 and PARTY in sides and BYSTANDERS not in sides


def opponents(game: Game, creature: Creature) -> list[Creature]:
    """Whom it would attack unasked. The party is in marching order, with its followers behind."""
    others = [each for each in game.roster() if each is not creature and is_standing(each)]
    if creature.condition(TURNS_ON_FRIENDS):
        return [each for each in others if each.side == creature.side]
    standing = [each for each in others if are_enemies(creature, each)]
    if creature.side == PARTY:
        return standing
    places = {each.id: place for place, each in enumerate(marching_order(game))}
    return sorted(standing, key=lambda each: places.get(each.id, len(places)))


def _in_view(near: Surroundings) -> list[Creature]:
    found = [each for each in opponents(near.game, near.creature) if near.knows_of(each)]
    return [each for each in found if each.can("be_seen")] or found


def plain_targets(near: Surroundings, set_upon: Counter[str]) -> list[Creature]:
    """The best first: whoever is in reach, its last target, the nearest, and the one that the fewest are `set_upon`."""

    def rank(other: Creature) -> tuple[bool, bool, int, int]:
        feet, adjacent = near.bearing(other)
        return not adjacent, other.id != near.creature.aim.target, feet, set_upon[other.id]

    return sorted(_in_view(near), key=rank)


def fallback_target(near: Surroundings, orders: Orders, lost: list[str]) -> Creature | None:
    """In place of those `lost`."""
    game = near.game
    second = game.creatures.get(orders.second_target)
    if second and second.id not in lost and is_standing(second) and near.knows_of(second):
        return second
    others = [each for each in _in_view(near) if each.id not in lost]
    if orders.fallback == "nearest":
        return min(others, key=lambda each: near.bearing(each).feet, default=None)
    first = game.creatures.get(lost[0])
    later = [each for each in others if first and not first.hidden and each.order > first.order]
    return next(iter(later + others), None) if orders.fallback == "next" else None
