"""What is wanted of a reader, and whom the table waits on. It rests only on what that reader may see."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.combat.rounds import visible_sides
from rules.combat.turns import can_fight
from rules.orders.stored import orders_of
from rules.state.creature import PARTY, Creature
from rules.state.fight import CleavePrompt, Fight, SavePrompt
from rules.state.game import Game
from rules.state.orders import Stop
from rules.table.table import Person
from rules.visibility.alerts import Alert
from rules.visibility.memo import Memo

WantedKind = Literal["turn", "orders", "save", "choice", "gm"]


class Wanted(Struct, frozen=True):
    kind: WantedKind
    creature: str
    words: str
    # The same for as long as this is owed, and another the next time. A round's orders and its turn share one.
    key: str


class WaitedOn(Struct, frozen=True):
    seat: str
    wanted: Wanted


def waits(game: Game, reader: Person, alerts: list[Alert], people: Sequence[Person], memo: Memo) -> list[WaitedOn]:
    """All that players owe, rolls and choices first. `alerts` are the reader's own."""
    owed = [*_rolls(game, reader, alerts), *memo(_turns, game)] if alerts else memo(_turns, game)
    if not (owed and people):
        return owed
    players = {each.seat for each in people if not each.gm}
    return [each for each in owed if each.seat in players]


def wanted_of(game: Game, reader: Person, alerts: list[Alert], owed: list[WaitedOn], stops: list[Stop]) -> list[Wanted]:
    if reader.gm:
        return _of_the_gm(game, alerts, owed, stops)
    return [each.wanted for each in owed if each.seat == reader.seat]


def round_key(fight: Fight) -> str:
    return f"{fight.began}.{fight.round}"


def _rolls(game: Game, reader: Person, alerts: list[Alert]) -> list[WaitedOn]:
    found = []
    for prompt in game.owed():
        seat, creature = game.owners.get(prompt.creature), game.creatures.get(prompt.creature)
        if not (seat and creature) or (creature.hidden and not reader.controls(game, creature)):
            continue
        if isinstance(prompt, SavePrompt):
            words = f"{creature.title} must save against {prompt.hazard.name}"
            found.append(WaitedOn(seat, Wanted("save", creature.id, words, prompt.id)))
        elif isinstance(prompt, CleavePrompt):
            found.append(WaitedOn(seat, Wanted("choice", creature.id, f"{creature.title} may cleave", prompt.id)))
    for alert in alerts:
        if alert.kind == "save" and alert.id not in game.prompts and (seat := game.owners.get(alert.creature)):
            found.append(WaitedOn(seat, Wanted("choice", alert.creature, alert.title, alert.id)))
    return found


def _turns(game: Game) -> list[WaitedOn]:
    fight = game.fight
    if not fight or not fight.still_to_act(PARTY) or (visible_sides(game) == [PARTY] and not _any_down(game)):
        return []
    idle = [each for each in game.party() if game.owners.get(each.id) and _has_yet_to_choose(game, each)]
    # Fighting defensively is a whole answer, though they may still move when their turn comes.
    idle = [each for each in idle if PARTY in fight.acting or not each.turn.defensive]
    return [WaitedOn(game.owners[each.id], _turn(fight, each)) for each in idle]


def _any_down(game: Game) -> bool:
    return any(each.fall and not each.hidden for each in game.party())


def _has_yet_to_choose(game: Game, creature: Creature) -> bool:
    """Standing orders do not count: they are what happens if the wait runs out."""
    return not (creature.hidden or creature.turn.action or orders_of(game, creature.id)) and can_fight(creature)


def _turn(fight: Fight, creature: Creature) -> Wanted:
    key = f"{creature.id}.{round_key(fight)}"
    if fight.phase == "act" and PARTY in fight.acting:
        return Wanted("turn", creature.id, f"It is {creature.title}'s turn in round {fight.round}", key)
    return Wanted("orders", creature.id, f"{creature.title} needs orders for round {fight.round}", key)


def _of_the_gm(game: Game, alerts: list[Alert], owed: list[WaitedOn], stops: list[Stop]) -> list[Wanted]:
    players_owe = {each.wanted.key for each in owed}
    found = [_ruling(each) for each in alerts if _needs_the_gm(each, players_owe)]
    if not found:
        found = [Wanted("gm", it.creature, it.words.rstrip("."), it.key) for it in stops if it.kind != "orders"]
    if (fight := game.fight) and not found:
        if fight.phase == "act" and PARTY not in fight.acting:
            found.append(Wanted("gm", "", f"It is the foes' turn in round {fight.round}", round_key(fight)))
        elif not players_owe:
            found.append(Wanted("gm", "", f"Round {fight.round} waits for you", round_key(fight)))
    return found


def _ruling(alert: Alert) -> Wanted:
    return Wanted("gm", alert.creature, alert.title + ", unless you say otherwise" * (alert.kind == "death"), alert.id)


def _needs_the_gm(alert: Alert, players_owe: set[str]) -> bool:
    if alert.kind == "death":
        return bool(alert.rulings)
    return alert.kind in ("power", "morale", "save", "cleave") and alert.id not in players_owe
