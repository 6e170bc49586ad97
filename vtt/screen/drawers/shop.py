"""The shop, with what each thing costs and whether the purse stretches to it."""

from collections import Counter
from typing import NamedTuple

from rules.engine import system_of
from rules.gear.funds import at_hand
from rules.gear.kits import KITS, OUTFIT, kit_wares, outfit_for
from rules.gear.packs import coins_text, in_coins, worth
from rules.gear.wares import wares
from rules.state.items import Ware
from rules.table.barred import Barred
from rules.table.wording import listed
from rules.visibility.town import priced_book
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import subject_row

_QUANTITIES = (*range(1, 11), 12, 15, 20, 30, 50)
_SHELVES = {"Weapons": ("weapon", "ammunition"), "Armour": ("armour", "shield"), "Gear": ("gear",)}


class Kit(NamedTuple):
    key: str
    name: str
    contents: str
    price: str
    barred: Barred | None


class OnSale(NamedTuple):
    ware: Ware
    price: str
    quantities: list[tuple[int, str]]  # those that the purse allows
    remarks: str
    barred: Barred | None


@drawer("shop")
def shop(opened: Opened) -> Context:
    view, row = opened.scene.view, subject_row(opened, played=True)
    system, sheet = system_of(view.book), view.sheets[row.id]
    purse, carried = worth(sheet.pack.coins, system.coins), Counter[str]()
    for item in sheet.pack.items:
        carried[item.ware] += item.count

    def price(copper: int) -> str:
        return coins_text(in_coins(copper, system.coins, system.price_coin)) if copper else "free"

    banked = opened.known(lambda game, _: at_hand(game, row.id))
    held = price(purse) if purse else "nothing"

    book, means = opened.known(priced_book), purse + banked

    def kit(key: str, name: str, contents: list[Ware]) -> Kit:
        copper = sum(each.price or 0 for each in contents)
        if not contents:
            return Kit(key, name, "", "", opened.why_not("buy_kit", creature=row.id, kit=key))
        names = listed(dict.fromkeys(each.name.lower() for each in contents))
        return Kit(key, name, names.capitalize(), price(copper), opened.why_not("buy_kit", creature=row.id, kit=key))

    def on_sale(ware: Ware) -> OnSale:
        each = ware.price or 0
        more = [(count, f"×{count}, {price(count * each)}") for count in _QUANTITIES[1:] if count * each <= means]
        remarks = (
            ware.damage * (ware.kind == "weapon"),
            "not for you" * (ware.key in sheet.unsuited),
            f"have {carried[ware.key]}" * bool(carried[ware.key]),
        )
        barred = opened.why_not("buy", creature=row.id, ware=ware.key)
        return OnSale(ware, price(each), [(1, "×1"), *more], " · ".join(filter(None, remarks)), barred)

    stock = [on_sale(each) for each in wares(book) if each.price is not None]
    return {
        "row": row,
        "purse": held,
        "banked": price(banked) if banked else "",
        "outfit": kit(OUTFIT, "Outfit me", outfit_for(book, purse, set(carried), sheet.tools, sheet.unsuited)),
        "kits": [kit(key, name, kit_wares(book, key)) for key, (name, _) in KITS.items()],
        "shelves": {title: [each for each in stock if each.ware.kind in kinds] for title, kinds in _SHELVES.items()},
    }
