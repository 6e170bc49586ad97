"""Shopping in one click."""

from collections.abc import Collection, Sequence

from rules.gear.buying import RULE
from rules.gear.funds import Funds, check_can_pay, pay_from
from rules.gear.inventory import acquire
from rules.gear.local_prices import local_book
from rules.gear.packs import pay, price_text, worth
from rules.gear.wares import ware, wares
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Ware
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.table.wording import listed

OUTFIT = "outfit"
KITS = {
    "delver": ("Delver's kit", ("backpack", "torch", "tinder_box", "ration", "waterskin", "rope", "bandage")),
    "lantern": ("Lantern kit", ("lantern", "oil", "oil", "oil", "tinder_box")),
    "archer": ("Archer's kit", ("short_bow", "arrow")),
    "door": ("Door kit", ("crowbar", "hammer", "spike", "pole")),
}
_WATER = ("waterskin",)
# In order of need. From each line, the first that the character may use and can pay for.
_NEEDS: tuple[tuple[str, ...], ...] = (
    ("sword", "mace", "dagger"),
    ("torch",),
    ("tinder_box",),
    ("ration",),
    ("bandage",),
    ("plate_mail", "chainmail", "leather"),
    ("shield",),
    ("backpack",),
    _WATER,
    ("rope",),
    ("sling",),
    ("bandage",),
)


def kit_wares(book: Book, kit: str) -> list[Ware]:
    return [found for key in KITS[kit][1] if (found := ware(book, key)) and found.price is not None]


def kit_price(book: Book, kit: str) -> int:
    return sum(each.price or 0 for each in kit_wares(book, kit))


def outfit_for(book: Book, purse: int, owned: set[str], tools: Sequence[str], unsuited: Collection[str]) -> list[Ware]:
    """What a delver needs most, as far as the purse goes. The `tools` of a trade come before all else."""
    chosen, needs = [], _NEEDS
    if book.on("provisions"):
        # Thirst kills sooner than a want of armour does.
        needs = (_NEEDS[0], _WATER, *(each for each in _NEEDS[1:] if each != _WATER))
    for choices in (*((key,) for key in tools), *needs):
        for kind in filter(None, (ware(book, key) for key in choices if owned.isdisjoint(choices))):
            if kind.price is not None and kind.price <= purse and kind.key not in unsuited:
                purse -= kind.price
                chosen.append(kind)
                if (shot := ware(book, kind.ammunition)) and not shot.price:
                    chosen.append(shot)
                break
    return chosen


def _needs(t: Table, creature: Creature) -> list[Ware]:
    purse, owned = worth(creature.pack.coins, t.system.coins), {item.ware for item in creature.pack.items}
    unsuited = [each.key for each in wares(t.book) if not t.system.may_use(t.book, creature, each)]
    return outfit_for(local_book(t.game), purse, owned, t.system.tools(t.book, creature), unsuited)


def outfit(t: Table, creature: Creature) -> list[Ware]:
    bought = _needs(t, creature)
    pay(t, creature.pack, sum(each.price or 0 for each in bought))
    for kind in bought:
        acquire(t, creature, kind)
    return bought


class BuyKit(Command):
    """Buy a kit, or with "outfit", the best arms, armour and basics that the purse allows."""

    for_players = True
    creature: Id
    kit: Id

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        if not creature.is_character or (self.kit != OUTFIT and self.kit not in KITS):
            raise Refusal("The shop has no such kit.")
        if self.kit == OUTFIT and not _needs(t, creature):
            raise Refusal("There is nothing more to buy that the purse allows.")
        if self.kit != OUTFIT:
            if not kit_wares(book := local_book(t.game), self.kit):
                raise Refusal("None of that is sold here.")
            check_can_pay(t, Funds(creature.id), kit_price(book, self.kit), RULE)

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        if self.kit == OUTFIT:
            bought = outfit(t, creature)
        else:
            bought = kit_wares(local_book(t.game), self.kit)
            pay_from(t, Funds(creature.id), kit_price(local_book(t.game), self.kit), RULE)
            for kind in bought:
                acquire(t, creature, kind)
        names, price = dict.fromkeys(each.name.lower() for each in bought), sum(each.price or 0 for each in bought)
        t.note_edit(creature, f"bought {listed(names)} for {price_text(t, price)}")
