"""Things carried."""

from typing import Literal

from msgspec import Struct

WareKind = Literal["weapon", "armour", "shield", "ammunition", "gear", "potion", "treasure"]


class Ware(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A kind of item, as the shop lists it."""

    key: str
    name: str
    kind: WareKind
    price: int | None = None  # in copper, for one bundle; None where no shop has it
    bundle: int = 1
    weight: int = 0  # in coins
    damage: str = ""
    qualities: tuple[str, ...] = ()
    ranges: tuple[int, ...] = ()
    house_ranges: tuple[int, ...] = ()
    ammunition: str = ""
    armour: int = 0  # steps of armour class gained
    heals: str = ""
    needs: str = ""  # the switch that puts it in the shop


class Truth(Struct, omit_defaults=True):
    """What an item really is. Players see none of it until it is identified."""

    name: str = ""
    bonus: int = 0
    cursed: bool = False
    magic: bool = True
    note: str = ""
    identified: bool = False


class Item(Struct, omit_defaults=True):
    id: str
    name: str
    ware: str = ""
    count: int = 1
    equipped: bool = False
    weight: int = 0  # of one, in coins
    apart: bool = False  # found or written in by hand, so never merged with its like
    truth: Truth | None = None

    @property
    def known_name(self) -> str:
        return self.truth.name if self.truth and self.truth.identified and self.truth.name else self.name


class Pack(Struct, omit_defaults=True):
    items: list[Item] = []
    coins: dict[str, int] = {}

    def find(self, ware: str) -> Item | None:
        return next((item for item in self.items if item.ware == ware), None)
