from msgspec.structs import replace

from rules.gear.arms import in_hand
from rules.state.book import Book
from rules.state.bx import CharacterClass
from rules.state.creature import Creature
from rules.table.system import Blow, Weapon

MAIN_PENALTY, OFF_PENALTY = -2, -4


def paired_weapons(book: Book, creature: Creature, character_class: CharacterClass) -> list[Weapon]:
    """The two ways to use a pair of weapons in hand, for those who may."""
    if not book.on("dual-wield") or not {"str", "dex"} & set(character_class.prime):
        return []
    held = [(item, ware) for item, ware in in_hand(book, creature.pack) if "melee" in ware.qualities]
    held.sort(key=lambda pair: "small" in pair[1].qualities)
    if len(held) != 2 or "small" not in held[1][1].qualities or "two_handed" in held[0][1].qualities:
        return []
    main, off = (Blow(item.known_name.lower(), ware.damage, item.id) for item, ware in held)
    name, ware = f"{held[0][0].known_name} and {off.name}", held[0][1].key
    both = [replace(main, penalty=MAIN_PENALTY), replace(off, penalty=OFF_PENALTY)]
    return [
        Weapon("pair:best", f"{name}, one attack", [replace(main, best_of_two=True)], ware=ware, hint="better of 2d20"),
        Weapon("pair:both", f"{name}, two attacks", both, ware=ware, hint="−2 and −4"),
    ]
