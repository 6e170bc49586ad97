"""A save that an effect calls for again and again."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.fight import SavePrompt
from rules.table.system import Check
from rules.table.table import Table

# At the end of the victim's side's turn, or of the whole round.
Moment = Literal["turn", "round"]
MOST_OWED = 1_000


class Tick(NamedTuple):
    name: str
    moment: Moment
    hazard: Hazard
    resolve: Callable[[Table, Creature, Check], None]
    not_before: int = 0
    begin: Callable[[Table, Creature], None] | None = None
    secret: bool = False


def owe_save(t: Table, creature: Creature, hazard: Hazard, tick: str = "") -> None:
    if len(t.game.prompts) >= MOST_OWED:
        raise Refusal(f"{MOST_OWED:,} saves are owed already. Roll some of them first.")
    prompt_id, token = t.token(creature.hidden), t.token(creature.hidden)
    t.game.prompts[prompt_id] = SavePrompt(
        id=prompt_id, token=token, creature=creature.id, order=t.game.next_prompt(), hazard=hazard, tick=tick
    )
