from collections.abc import Callable

from rules.effects.registry import Landing, effect_rule
from rules.gear.packs import new_item, stow
from rules.gear.wares import ware
from rules.state.book import Book
from rules.state.effects import Provide
from rules.table.table import Table

# Each is given the key of the ware that was made.
AFTER_PROVIDING: list[Callable[[Table, str], None]] = []


def _name(book: Book, key: str) -> str:
    found = ware(book, key)
    return found.name.lower() if found else key


def _words(book: Book, effect: Provide) -> str:
    if effect.out_of:
        return f"turns each {_name(book, effect.out_of)} into a {_name(book, effect.ware)}"
    more = f" for each level above {effect.above_level}" * bool(effect.above_level)
    return f"makes {_name(book, effect.ware)} ×{effect.count}{more}"


@effect_rule(Provide, _words, once=True)
def provide(t: Table, landing: Landing, effect: Provide) -> None:
    hazard, user, made = landing.hazard, landing.target, 0
    if not (kind := ware(t.book, effect.ware)) or not user.is_character:
        return
    if not effect.out_of:
        made = min(9_999, effect.count * (max(1, hazard.level - effect.above_level) if effect.above_level else 1))
        stow(t, user.pack, new_item(t, kind, made))
    for pack in t.game.party_packs() if effect.out_of else ():
        for old in [item for item in pack.items if item.ware == effect.out_of != effect.ware]:
            pack.items.remove(old)
            stow(t, pack, new_item(t, kind, old.count))
            made += old.count
    if made:
        t.say(f"The party gains: {kind.name.lower()} ×{made}.", rule=hazard.rule)
        for follow in AFTER_PROVIDING:
            follow(t, effect.ware)
