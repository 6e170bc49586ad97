"""Sharing the stash's weight out, as soon as it changes and when asked."""

from msgspec.structs import replace

from rules.effects.triggers import FOLLOW_UPS
from rules.gear.carriers import is_along
from rules.gear.loads import RULE, bearers, hand_out, is_hauling, party_pace, weight_of
from rules.refusal import Refusal
from rules.settlements import settlement_here
from rules.state.game import Game
from rules.state.haul import Carrier
from rules.table.command import Amount, Command, Id
from rules.table.table import Table


def _stands(game: Game, carrier: Carrier) -> str:
    return "waiting" if carrier.waits else "along" if is_along(game, carrier) else "outside"


def _shares(game: Game) -> dict[str, int]:
    people = {each.id: each.hauls for each in game.creatures.values() if each.hauls}
    return people | {each.id: each.hauls for each in game.carriers.values() if each.hauls}


def share_out(t: Table) -> None:
    """From nothing. What waits outside keeps its share, and in a fight nobody picks up more."""
    game, left, shares = t.game, weight_of(t.game.stash), {}
    for carrier in game.carriers.values():
        if _stands(game, carrier) == "outside":
            shares[carrier.id] = min(left, carrier.hauls)
            left -= shares[carrier.id]
    everyone = bearers(game, t.system)
    if game.fight:
        left = min(left, sum(each.hauls for each in everyone))
    for bearer in everyone:
        bearer.hauls = 0
    hand_out(game, everyone, left)
    shares |= {each.id: each.hauls for each in everyone}
    for creature in game.creatures.values():
        creature.hauls = shares.get(creature.id, 0)
    for key, carrier in game.carriers.items():
        game.carriers[key] = replace(carrier, hauls=shares.get(key, 0), stood=_stands(game, carrier))
    t.relied_on.update(["stash", *(f"creatures/{each.id}" for each in game.party())])


def tell_pace(t: Table, opening: str = "The load is shared out.") -> None:
    working = [f"{each.name} {each.hauls:,}" for each in bearers(t.game, t.system) if each.hauls]
    t.say(f"{opening} {party_pace(t.game, t.system).words}", rule=RULE, working=working)


def _keep_it_borne(t: Table) -> None:
    game = t.game
    if not is_hauling(game.book):
        return
    was, weight = _shares(game), weight_of(game.stash)
    if game.fight and weight >= sum(was.values()):
        return
    is_settled = all(each.stood == _stands(game, each) for each in game.carriers.values())
    if is_settled and weight == sum(was.values()) and all(e.is_active for e in game.creatures.values() if e.hauls):
        return
    speeds = {each.id: each.speed for each in bearers(game, t.system) if each.sets_pace}
    share_out(t)
    # In a settlement the weight changes with every sale, and the pace matters only on leaving.
    if settlement_here(game):
        return
    # A few more coins that slow nobody need no line.
    slowed = speeds != {each.id: each.speed for each in bearers(game, t.system) if each.sets_pace}
    if _shares(game) != was and (slowed or sum(_shares(game).values()) < weight):
        tell_pace(t)


FOLLOW_UPS.append(_keep_it_borne)


def check_hauling(t: Table) -> None:
    if not is_hauling(t.book):
        raise Refusal("The stash weighs nothing in this campaign.", rule=RULE)


class ShareLoad(Command):
    """Share the stash's weight out so that the party goes as fast as it can, and say who sets the pace."""

    for_players = True

    def check_allowed(self, t: Table) -> None:
        check_hauling(t)

    def run(self, t: Table) -> None:
        share_out(t)
        tell_pace(t)


class LimitShare(Command):
    """Set the `most` coins' weight of the stash that a character will carry. Left out, there is no limit."""

    for_players = True
    creature: Id
    most: Amount | None = None

    def check_allowed(self, t: Table) -> None:
        check_hauling(t)
        if not t.controlled(self.creature).is_character:
            raise Refusal("Only characters carry packs.")

    def run(self, t: Table) -> None:
        character = t.controlled(self.creature)
        character.hauls_most = self.most
        share_out(t)
        how_much = "a full share" if self.most is None else f"up to {self.most:,} coins"
        tell_pace(t, f"{character.title} will carry {how_much} of the stash.")
