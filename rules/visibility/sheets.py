"""Sheets and packs."""

from msgspec import Struct

from rules.engine import system_of
from rules.gear.curses import is_known_to_stick, sticks
from rules.gear.names import nearest, says
from rules.gear.packs import labels
from rules.gear.values import known_words, uncounted_in
from rules.gear.wares import ware_of, wares
from rules.gear.written import is_inert
from rules.looks.appearance import look_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Item, Pack, Truth, Ware, Writing
from rules.table.system import Casting
from rules.visibility.item_controls import item_control


class ItemView(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    label: str  # the name, numbered among namesakes
    kind: str
    count: int
    weight: int
    equipped: bool = False
    wearable: bool = False
    damage: str = ""
    detail: str = ""
    ware: str = ""
    works_as: str = ""  # the ware's name, where the item's own does not say it
    inert: bool = False
    nearest: Ware | None = None  # to an inert one
    found: bool = False
    glows: bool = False
    stuck: bool = False  # known to be cursed, and not to come off
    lit: bool = False
    spells: list[str] = []  # once read
    control: Casting | None = None  # for using or trying it
    truth: Truth | None = None  # once identified, or for the GM
    writing: Writing | None = None  # the GM's
    appraised: str = ""  # all of them, as the party has been told
    true_worth: float | None = None  # the GM's: of one, in copper, where its names do not say


class PackView(Struct, omit_defaults=True):
    items: list[ItemView]
    coins: dict[str, int]
    counted: int = 0
    uncounted: int = 0  # the GM's: the true worth of its valuables that have yet to earn XP


class SheetView(Struct, kw_only=True, omit_defaults=True):
    numbers: Struct  # the game's own part
    pack: PackView
    unsuited: list[str] = []  # the wares that it may not use
    tools: list[str] = []  # those that its trade needs
    employer: str = ""
    benched: bool = False
    falls: bool = False
    last_words: str = ""


def _item(book: Book, item: Item, label: str, gm: bool) -> ItemView:
    ware, inert = ware_of(book, item), is_inert(book, item)
    reach = "/".join(map(str, (book.on("ranges") and ware.house_ranges) or ware.ranges))
    detail = ", ".join(filter(None, (ware.damage, reach and f"{reach} ft", ware.heals and f"heals {ware.heals}")))
    return ItemView(
        id=item.id,
        name=item.known_name,
        label=label,
        kind=ware.kind,
        count=item.count,
        weight=item.weight,
        equipped=item.equipped,
        wearable=not item.ware or ware.kind == "treasure",
        damage=ware.damage,
        detail=detail,
        ware=item.ware,
        works_as=ware.name * (ware.kind != "treasure" and not says(item.known_name, ware.name)),
        inert=inert,
        nearest=nearest(book, item.known_name) if inert else None,
        found=item.found,
        glows=item.glows,
        stuck=sticks(book, item) if gm else is_known_to_stick(book, item),
        lit=item.lit,
        spells=item.writing.spells if item.writing and item.writing.opened else [],
        control=item_control(book, item, label, gm=gm),
        appraised="" if item.appraised is None else known_words(system_of(book), item),
        true_worth=item.worth if gm else None,
        writing=item.writing if gm else None,
        truth=item.truth if item.truth and (gm or item.truth.identified) else None,
    )


def pack_view(book: Book, pack: Pack, gm: bool) -> PackView:
    coins = {coin: pack.coins.get(coin, 0) for coin in system_of(book).coins}
    called = labels(pack)
    items = [_item(book, item, called[item.id], gm) for item in pack.items]
    return PackView(items, coins, pack.counted, uncounted_in(pack, system_of(book).coins) if gm else 0)


def _unsuited(book: Book, creature: Creature) -> list[str]:
    may_use = system_of(book).may_use
    return [each.key for each in wares(book) if each.kind != "gear" and not may_use(book, creature, each)]


def numbers_of(book: Book, creature: Creature) -> Struct:
    return system_of(book).sheet(book, creature)


def sheet_view(book: Book, creature: Creature, numbers: Struct, pack: PackView) -> SheetView:
    return SheetView(
        numbers=numbers,
        pack=pack,
        unsuited=_unsuited(book, creature) if creature.is_character else [],
        tools=system_of(book).tools(book, creature) if creature.is_character else [],
        employer=creature.employer,
        benched=creature.benched,
        falls=creature.falls,
        last_words=creature.last_words,
    )


class Grave(Struct):
    id: str
    name: str
    summary: str
    cause: str
    last_words: str
    portrait: str
    emblem: str


def grave(book: Book, creature: Creature) -> Grave:
    cause = (creature.fall.cause or "wounds") if creature.fall and creature.is_dead else ""
    summary = system_of(book).profile(book, creature).summary
    look = look_of({}, creature, summary)
    return Grave(creature.id, creature.title, summary, cause, creature.last_words, look.picture, look.emblem)
