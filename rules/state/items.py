"""Things carried."""

from typing import Literal

from msgspec import Struct

from rules.state.effects import Power

WareKind = Literal["weapon", "armour", "shield", "ammunition", "gear", "potion", "treasure"]
# Of one thing, in copper. It has a fraction only where a sum for several does not divide among them.
Worth = int | float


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
    ammunition: str = ""  # what a weapon shoots, or what ammunition is shot in place of
    harms: tuple[str, ...] = ()  # the kinds of creature that it hurts, if not all
    spares: tuple[str, ...] = ()
    powers: tuple[Power, ...] = ()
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
    ware: str = ""  # what it works as, if not what it looks like
    identified: bool = False
    key: str = ""  # in the catalogue, whose powers and users it has unless it has its own
    powers: tuple[Power, ...] = ()
    users: tuple[str, ...] = ()
    charges: int | None = None  # none where there is no limit, or until the catalogue's dice are rolled
    bound: bool = False  # its curse has taken hold in a fight


class Recipe(Struct, frozen=True, omit_defaults=True):
    spell: str
    ingredients: tuple[str, ...] = ()  # without any, money buys what it takes


class Writing(Struct, omit_defaults=True):
    """What is written on an item, or brewed into it. Unknown until it is read."""

    text: str = ""
    language: str = ""
    spells: list[str] = []
    recipes: list[Recipe] = []
    opened: bool = False


class Item(Struct, omit_defaults=True):
    id: str
    name: str
    ware: str = ""
    count: int = 1
    equipped: bool = False
    weight: int = 0  # of one, in coins
    apart: bool = False  # never merged with its like
    found: bool = False
    truth: Truth | None = None
    writing: Writing | None = None
    glows: bool = False  # known to be magical
    clings: bool = False  # known to be cursed
    lit: bool = False  # ablaze, or shining
    worth: Worth | None = None  # truly, of one, in copper, where its names do not say
    appraised: Worth | None = None  # what the party takes that to be
    guessed: bool = False  # it was appraised only by eye
    counted: bool = False  # it has earned its XP
    tries: dict[str, tuple[int, int]] = {}
    used: dict[str, tuple[int, int]] = {}  # see `rules.effects.powers.Used`

    @property
    def true_name(self) -> str:
        return (self.truth and self.truth.name) or self.name

    @property
    def known_name(self) -> str:
        return self.truth.name if self.truth and self.truth.identified and self.truth.name else self.name

    @property
    def true_ware(self) -> str:
        return (self.truth and self.truth.ware) or self.ware


class Pack(Struct, omit_defaults=True):
    items: list[Item] = []
    coins: dict[str, int] = {}
    # For the stash: the worth, in copper, of coin that is not new treasure. Below 0, new treasure was taken out.
    counted: int = 0
    sold: int = 0  # for the stash: the true worth of valuables that were sold before they earned XP

    def find(self, ware: str) -> Item | None:
        return next((item for item in self.items if item.ware == ware), None)
