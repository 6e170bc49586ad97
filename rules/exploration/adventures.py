"""Adventures, which group places by level."""

from rules.refusal import Refusal
from rules.state.adventures import Adventure
from rules.state.crawl import Place
from rules.state.game import Game
from rules.table.table import Table

MOST_ADVENTURES = 200


def adventure_named(t: Table, adventure_id: str) -> Adventure:
    if adventure_id not in t.game.adventures:
        raise Refusal("There is no such adventure.")
    t.relied_on.add(f"adventures/{adventure_id}")
    return t.game.adventures[adventure_id]


def new_adventure(t: Table, name: str) -> Adventure:
    if len(t.game.adventures) >= MOST_ADVENTURES:
        raise Refusal(f"A campaign holds {MOST_ADVENTURES} adventures. Delete one first.")
    order = max((each.order for each in t.game.adventures.values()), default=0) + 1
    adventure = Adventure(id=t.token(secret=True), name=name, order=order)
    t.game.adventures[adventure.id] = adventure
    return adventure


def places_of(game: Game, adventure_id: str, level: str | None = None) -> list[Place]:
    """In their order, and on every level unless one is named."""
    own = (each for each in game.places.values() if each.adventure == adventure_id and level in (None, each.level))
    return sorted(own, key=lambda each: each.order)
