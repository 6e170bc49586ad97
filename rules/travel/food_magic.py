"""Food and water that are made by a spell or a power."""

from msgspec.structs import replace

from rules.effects.kinds.provide import AFTER_PROVIDING
from rules.effects.registry import Landing, effect_rule
from rules.state.clock import DAY
from rules.state.effects import Spring
from rules.table.table import Table
from rules.travel.larder import RATIONS
from rules.travel.meals import FillWaterskins, feed_the_hungry


@effect_rule(Spring, lambda book, effect: "a day's water for the party, and full waterskins", once=True)
def spring(t: Table, landing: Landing, effect: Spring) -> None:
    """It sees the party through the day, whether or not it has anything to carry water in."""
    if landing.target.is_character:
        t.rely_on_everyone()
        t.game.provisions = replace(t.game.provisions, spring=t.game.clock.day * DAY)
        FillWaterskins().run(t)


def _eat_what_is_made(t: Table, ware: str) -> None:
    if ware in RATIONS:
        feed_the_hungry(t)


AFTER_PROVIDING.append(_eat_what_is_made)
