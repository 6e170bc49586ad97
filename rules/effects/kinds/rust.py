from rules.effects.registry import Landing, effect_rule, happens
from rules.gear.arms import in_hand, worn
from rules.gear.disenchanting import lose_a_plus
from rules.gear.packs import take
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Corrode
from rules.state.items import Item
from rules.table.table import Table

CHANCE_A_PLUS = 10
_WORDS = {
    "armour": "rusts metal armour away",
    "weapon": "rusts the weapon away",
    "leather": "dissolves leather armour",
    "any_armour": "dissolves plain armour",
}


def _is_metal(book: Book, item: Item) -> bool:
    kind = ware_of(book, item)
    return kind.kind != "gear" and not kind.ammunition and {"light", "wooden"}.isdisjoint(kind.qualities)


def _touched(t: Table, bearer: Creature, effect: Corrode) -> list[Item]:
    held = [item for item, _ in in_hand(t.book, bearer.pack)]
    if effect.what == "armour":
        return [piece[0] for slot in ("armour", "shield") if (piece := worn(t.book, bearer.pack, slot))] + held
    if not t.strikes or t.strikes[-1].attacker != bearer.id:
        return held
    struck = t.strikes[-1]
    used = {each.blows[struck.blow or 0].item for each in t.profile(bearer).weapons if each.key == struck.weapon}
    return [item for item in bearer.pack.items if item.id in used]


def _dissolve(t: Table, landing: Landing, effect: Corrode) -> None:
    bearer = landing.target
    item, kind = worn(t.book, bearer.pack, "armour") or (None, None)
    if (
        item
        and kind
        and not (item.truth and item.truth.magic)
        and (effect.what != "leather" or "light" in kind.qualities)
    ):
        take(t, bearer.pack, item)
        t.say(
            f"{bearer.title}'s {item.known_name.lower()} dissolves.", kind="hit", rule=landing.hazard.rule, about=bearer
        )


@effect_rule(Corrode, lambda book, effect: _WORDS[effect.what])
def rust(t: Table, landing: Landing, effect: Corrode) -> None:
    """Players see that an unknown item holds, but not whether it lost a plus."""
    if effect.what in ("leather", "any_armour"):
        _dissolve(t, landing, effect)
        return
    bearer, rule = landing.target, landing.hazard.rule
    item = next((each for each in _touched(t, bearer, effect) if _is_metal(t.book, each)), None)
    if not item:
        return
    whose, truth = f"{bearer.title}'s {item.known_name.lower()}", item.truth
    if not truth or truth.bonus <= 0:
        take(t, bearer.pack, item)
        t.say(f"{whose} crumbles to rust.", kind="hit", rule=rule, about=bearer)
    elif happens(t, CHANCE_A_PLUS * truth.bonus):
        t.say(f"{whose} does not crumble.", rule=rule, about=bearer, secret=["It is unharmed"])
    else:
        lose_a_plus(item)
        seen = "loses a plus to rust" if truth.identified else "does not crumble"
        t.say(f"{whose} {seen}.", rule=rule, about=bearer, secret=[f"It is now: {item.true_name}"])
