"""Whom the stash's coin would overload, if it were divided."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.camp.treasure import divide
from rules.engine import system_of
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.table import Person
from rules.table.wording import listed


class Overloads(NamedTuple):
    """Names, in words."""

    among_all: str = ""
    among_fewer: str = ""


def _overloads(game: Game, character: Creature, share: dict[str, int]) -> bool:
    if not any(share.values()):
        return False
    coins = character.pack.coins | {coin: character.pack.coins.get(coin, 0) + count for coin, count in share.items()}
    laden = replace(character, hauls=0, pack=replace(character.pack, coins=coins))
    return bool(system_of(game.book).profile(game.book, laden).overload)


def overloads_view(game: Game, reader: Person) -> Overloads:
    """For the GM, who alone divides it."""
    party = game.party() if reader.gm else []
    shares = divide(game.stash, party)
    among_all = [each.title for each in party if _overloads(game, each, shares[each.id])]
    among_fewer = [each.title for each in party if _overloads(game, each, game.stash.coins)]
    return Overloads(*(listed(names) if names else "" for names in (among_all, among_fewer)))
