"""The attacks that a pack makes possible, and what is in hand."""

from msgspec.structs import replace

from rules.gear.curses import sticks
from rules.gear.packs import labels
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Item, Pack, Ware
from rules.table.system import Blow, Weapon

UNARMED = Weapon("unarmed", "Unarmed", [Blow("bare hands", "1d2")], hint="1d2")


def carried_weapons(book: Book, pack: Pack) -> list[Weapon]:
    """What is in hand comes first. Drawing another weapon is part of attacking with it."""
    weapons: dict[str, Weapon] = {}
    called, improvised = labels(pack), set()
    arms = [(item, kind) for item in pack.items if (kind := ware_of(book, item)).damage]
    for item, kind in sorted(arms, key=lambda each: not each[0].equipped):
        for weapon in _uses(book, pack, item, kind, called):
            if weapons.setdefault(weapon.name, weapon) is weapon and kind.kind != "weapon":
                improvised.add(weapon.name)
    return [weapons[name] for name in sorted(weapons, key=improvised.__contains__)] + [UNARMED]


def _uses(book: Book, pack: Pack, item: Item, kind: Ware, called: dict[str, str]) -> list[Weapon]:
    name, slow = called[item.id], "slow" in kind.qualities
    blows = [Blow(name.lower(), kind.damage, item.id)]
    uses = []
    if "melee" in kind.qualities:
        uses.append(Weapon(item.id, name, blows, slow=slow, ware=kind.key, hint=kind.damage))
    if "missile" in kind.qualities:
        spends = kind.ammunition or kind.key
        left = sum(each.count for each in pack.items if each.ware == spends) if book.on("ammunition") else None
        label = f"{name}, thrown" if uses else name
        uses.append(Weapon(f"{item.id}:shot", label, blows, True, slow, kind.key, spends, left, kind.damage))
        if kind.ammunition:
            uses[-1:] = _loaded(book, pack, uses[-1], called)
    return uses


def _loaded(book: Book, pack: Pack, shot: Weapon, called: dict[str, str]) -> list[Weapon]:
    """The usual shot takes plain ammunition first. Any other sort is a choice of its own, and is always counted."""
    usual = [item for item in pack.items if item.ware == shot.spends and shot.left is not None]
    first = min(usual, key=lambda item: item.apart or item.glows, default=None)
    choices = [replace(shot, blows=[replace(shot.blows[0], ammunition=first.id if first else "")])]
    for item in pack.items:
        kind = ware_of(book, item)
        special = item.apart or item.glows if item.ware == shot.spends else kind.ammunition == shot.spends
        if special and kind.kind == "ammunition":
            key, name = f"{shot.blows[0].item}:{item.id}", f"{shot.name}, {called[item.id].lower()}"
            blows = [replace(shot.blows[0], name=name.lower(), ammunition=item.id)]
            choices.append(replace(shot, key=key, name=name, blows=blows, left=item.count))
    return choices


def in_hand(book: Book, pack: Pack) -> list[tuple[Item, Ware]]:
    return [(item, kind) for item in pack.items if item.equipped and (kind := ware_of(book, item)).kind == "weapon"]


def hands_are_full(book: Book, pack: Pack) -> bool:
    return sum(2 if "two_handed" in kind.qualities else 1 for _, kind in in_hand(book, pack)) > 1


def worn(book: Book, pack: Pack, kind: str) -> tuple[Item, Ware] | None:
    for item in pack.items:
        if item.equipped and (found := ware_of(book, item)).kind == kind:
            return item, found
    return None


def _to_draw(book: Book, creature: Creature, weapon: Weapon) -> Item | None:
    """A throw leaves the hands as they were."""
    item = next((each for each in creature.pack.items if each.id == weapon.blows[0].item), None)
    drawn = item and not item.equipped and weapon.spends != weapon.ware and ware_of(book, item).kind == "weapon"
    return item if drawn else None


def let_go(book: Book, creature: Creature, weapon: Weapon) -> list[Item]:
    """What leaves the hands to attack with a weapon."""
    if not creature.pack.items:
        return []
    held = [item for item, _ in in_hand(book, creature.pack)]
    if weapon.spends and weapon.spends == weapon.ware:
        return [item for item in held if item.id == weapon.blows[0].item]
    return held if held and _to_draw(book, creature, weapon) else []


def draw(book: Book, creature: Creature, weapon: Weapon) -> None:
    """Take a weapon in hand in place of the others. A cursed one stays there for a shot."""
    item, held = _to_draw(book, creature, weapon), let_go(book, creature, weapon)
    if item and not (weapon.missile and any(sticks(book, each) for each in held)):
        for other in held:
            other.equipped = False
        item.equipped = True
