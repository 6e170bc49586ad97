"""The attacks that a pack makes possible, and what is in hand."""

from rules.gear.packs import labels
from rules.gear.wares import ware, ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Item, Pack, Ware
from rules.table.system import Blow, Weapon

UNARMED = Weapon("unarmed", "Unarmed", [Blow("bare hands", "1d2")], hint="1d2")


def carried_weapons(book: Book, pack: Pack) -> list[Weapon]:
    """What is in hand comes first. Drawing another weapon is part of attacking with it."""
    weapons: dict[str, Weapon] = {}
    called = labels(pack)
    for item in sorted(pack.items, key=lambda item: not item.equipped):
        kind = ware_of(book, item)
        if kind.damage:
            for weapon in _uses(book, pack, item, kind, called[item.id]):
                weapons.setdefault(weapon.name, weapon)
    improvised = [name for name, each in weapons.items() if each.ware and _is_gear(book, each.ware)]
    return [*(weapons[name] for name in sorted(weapons, key=improvised.__contains__)), UNARMED]


def _is_gear(book: Book, key: str) -> bool:
    kind = ware(book, key)
    return kind is not None and kind.kind != "weapon"


def _uses(book: Book, pack: Pack, item: Item, kind: Ware, name: str) -> list[Weapon]:
    slow = "slow" in kind.qualities
    blows = [Blow(name.lower(), kind.damage, item.id)]
    uses = []
    if "melee" in kind.qualities:
        uses.append(Weapon(item.id, name, blows, slow=slow, ware=kind.key, hint=kind.damage))
    if "missile" in kind.qualities:
        spends = kind.ammunition or kind.key
        left = sum(each.count for each in pack.items if each.ware == spends) if book.on("ammunition") else None
        label = f"{name}, thrown" if uses else name
        uses.append(Weapon(f"{item.id}:shot", label, blows, True, slow, kind.key, spends, left, kind.damage))
    return uses


def in_hand(book: Book, pack: Pack) -> list[tuple[Item, Ware]]:
    held = [(item, ware_of(book, item)) for item in pack.items if item.equipped]
    return [(item, kind) for item, kind in held if kind.kind == "weapon"]


def hands_are_full(book: Book, pack: Pack) -> bool:
    return sum(2 if "two_handed" in kind.qualities else 1 for _, kind in in_hand(book, pack)) > 1


def worn(book: Book, pack: Pack, kind: str) -> tuple[Item, Ware] | None:
    held = ((item, ware_of(book, item)) for item in pack.items if item.equipped)
    return next(((item, each) for item, each in held if each.kind == kind), None)


def draw(book: Book, creature: Creature, weapon: Weapon) -> None:
    """Take a weapon in hand in place of the others. A throw leaves the hands as they were."""
    item = next((each for each in creature.pack.items if each.id == weapon.blows[0].item), None)
    if item and not item.equipped and weapon.spends != weapon.ware and ware_of(book, item).kind == "weapon":
        for other, _ in in_hand(book, creature.pack):
            other.equipped = False
        item.equipped = True
