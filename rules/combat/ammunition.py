"""Counting shots, and gathering them up afterwards."""

from collections import Counter

from msgspec.structs import replace

from rules.gear.inventory import amount_of
from rules.gear.packs import stow_regardless, take
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Item
from rules.table.system import Weapon
from rules.table.table import Table
from rules.table.wording import listed

RULE = "ammunition"


def spend_shot(t: Table, shooter: Creature, weapon: Weapon) -> None:
    if weapon.left is None:
        return
    t.require(weapon.left, RULE, f"{shooter.title} has nothing left to shoot.")
    spent = weapon.blows[0].item if weapon.spends == weapon.ware else weapon.blows[0].ammunition
    if item := next((each for each in shooter.pack.items if each.id == spent), None):
        shooter.shot.append(take(t, shooter.pack, item))


def recoverable(book: Book, shooter: Creature, *, thrown_lost: bool = False) -> list[Item]:
    """Half of what breaks, by kind and rounded down; none of what is used up; all the rest."""
    found, fragile = [], Counter[str]()
    for item in shooter.shot:
        qualities = ware_of(book, item).qualities
        if "breaks" in qualities:
            fragile[item.ware] += 1
            if fragile[item.ware] % 2 == 0:
                found.append(item)
        elif "used_up" not in qualities and not thrown_lost:
            found.append(item)
    return found


def tally(items: list[Item]) -> str:
    counts = Counter(item.known_name for item in items)
    firsts = {item.known_name: item for item in items}
    return listed(amount_of(replace(firsts[name], count=count)) for name, count in counts.items())


def recover(t: Table, shooter: Creature, *, field_held: bool, thrown_lost: bool) -> None:
    found = recoverable(t.book, shooter, thrown_lost=thrown_lost) if field_held else []
    if shooter.shot:
        text = f"{shooter.title} gets back {tally(found) or 'nothing'}."
        t.say(text, rule=RULE, about=shooter, working=[f"Spent {tally(shooter.shot)}"])
    shooter.shot = []
    for item in found:
        stow_regardless(t, shooter.pack, item)
