"""Who is awake in each part of the night."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.camp.rest import NIGHT
from rules.exploration.whereabouts import marching_order
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import Table

RULE = "night-watch"
WATCHES = {1: "first", 2: "second", 3: "third"}
LENGTH = NIGHT // len(WATCHES)


def can_watch(creature: Creature) -> bool:
    return not creature.fall and creature.can("act")


def watch_order(game: Game) -> dict[int, list[Creature]]:
    """Those who have chosen nothing fill the emptiest watches, in marching order."""
    chosen, able = game.provisions.watches, [each for each in marching_order(game) if can_watch(each)]
    order = {watch: [each for each in able if chosen.get(each.id) == watch] for watch in WATCHES}
    for creature in able:
        if creature.id not in chosen:
            min(order.values(), key=len).append(creature)
    return order


class SetWatch(Command):
    """Give a character the first, second or third `watch`, or with 0, the whole night's sleep."""

    for_players = True
    creature: Id
    watch: Annotated[int, Meta(ge=0, le=3)]

    def check_allowed(self, t: Table) -> None:
        if not (watcher := t.controlled(self.creature)).is_character or not watcher.is_active:
            raise Refusal(f"{watcher.title} is not in the camp.", rule=RULE)
        t.require(not t.game.fight, RULE, "The watches cannot change in a fight.")

    def run(self, t: Table) -> None:
        game, watcher = t.game, t.controlled(self.creature)
        # The rest keep the watches that they were shown.
        dealt = {each.id: watch for watch, watchers in watch_order(game).items() for each in watchers}
        kept = {key: watch for key, watch in game.provisions.watches.items() if key in game.creatures}
        game.provisions = replace(game.provisions, watches=kept | dealt | {watcher.id: self.watch})
        does = f"takes the {WATCHES[self.watch]} watch" if self.watch else "sleeps through the night"
        t.say(f"{watcher.title} {does}.", kind="edit", rule=RULE, about=watcher)
