"""Finding things out. The `reveal_` files register what can be looked for."""

from collections.abc import Callable
from typing import NamedTuple

from rules.effects.kinds.condition import carry
from rules.effects.kinds.ruling import hand_over
from rules.effects.lasting import lasting
from rules.effects.powers import cause
from rules.effects.registry import Landing, effect_rule
from rules.effects.triggers import FOLLOW_UPS
from rules.log import EVERYONE, GM_ONLY
from rules.maps.aiming import check_spot
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Detect
from rules.table.table import Table

# It tells what it finds, and answers whether there was anything.
Look = Callable[[Table, Landing, int], bool]


class Sense(NamedTuple):
    words: str
    look: Look
    nothing: str  # what is said when nothing is found. With none, the GM is asked
    watch: Look | None  # what goes on looking for as long as it lasts


SENSES: dict[str, Sense] = {}


def sense(what: str, words: str, nothing: str = "", *, watch: Look | bool = False) -> Callable[[Look], Look]:
    def register(look: Look) -> Look:
        SENSES[what] = Sense(words, look, nothing, look if watch is True else watch or None)
        return look

    return register


def _words(book: Book, effect: Detect) -> str:
    reach = [f"{effect.feet} ft"] * bool(effect.feet) + [f"{effect.feet_a_level} ft a level"] * bool(
        effect.feet_a_level
    )
    return f"reveals {SENSES[effect.what].words}" + f" within {' and '.join(reach)}" * bool(reach)


def _check(t: Table, hazard: Hazard, effect: Detect, aimed: list[Creature]) -> None:
    if effect.asks == "spot":
        check_spot(t, hazard, effect.feet, seen=False)


@effect_rule(Detect, _words, once=True, check=_check)
def reveal(t: Table, landing: Landing, effect: Detect) -> None:
    """An unknown power that finds nothing shows nothing."""
    hazard, user, way = landing.hazard, landing.target, SENSES[effect.what]
    if hazard.until is not None and (way.watch or not hazard.aimed or user.id in hazard.aimed):
        carry(t, landing, *[effect] * bool(way.watch))
    if user.is_character and way.look(t, landing, effect.feet + effect.feet_a_level * hazard.level):
        return
    if user.is_character and way.nothing:
        t.say(way.nothing, rule=hazard.rule, to=GM_ONLY if hazard.unknown else EVERYONE)
    else:
        hand_over(t, landing, f"It {_words(t.book, effect)}.")


def _keep_watch(t: Table) -> None:
    for user in [each for each in t.game.creatures.values() if each.is_character and not each.is_plain]:
        for effect, origin in list(lasting(t.book, user, Detect)) if user.is_active else ():
            if watch := SENSES[effect.what].watch:
                hazard = cause(t, user, origin.label, rule="spell-effects")
                watch(t, Landing(hazard, user, user), effect.feet + effect.feet_a_level * hazard.level)


FOLLOW_UPS.append(_keep_watch)
