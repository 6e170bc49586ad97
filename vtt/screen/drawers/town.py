"""The town drawer: selling, the bank, the stables, the inn, the temple and rumours."""

from functools import partial

from rules.engine import system_of
from rules.gear.packs import coins_text
from rules.gear.values import money
from rules.settlements import price_in
from rules.town.banking import changed
from rules.town.prices import price_list
from rules.visibility.town import town_view
from vtt.screen.drawers.registry import Context, Opened, drawer


@drawer("town")
def market(opened: Opened) -> Context:
    town, book = opened.known(town_view), opened.scene.view.book
    system = system_of(book)
    things, wanted = price_list(system, book), opened.request.GET.get("settlement")
    edited = min(town.settlements, key=lambda each: each.id != wanted, default=None)
    own = edited.own_prices if edited else {}
    chosen = opened.request.GET.get("customer")
    customer = next((each for each in town.customers if each.id == chosen), town.customers[0])

    def on_sale(kind: str) -> list[tuple[str, str, int | None]]:
        found = ((key, *each) for key, each in things.items() if key.startswith(f"{kind}:"))
        return [(key.partition(":")[2], name, price_in(town.here, key, usual)) for key, name, usual in found]

    fee = town.here.changing_fee if town.here else 0
    return {
        "town": town,
        "customer": customer,
        "purse": coins_text(customer.coins),
        "money": partial(money, system),
        "on_sale": on_sale,
        "changes": {coin: coins_text(changed(customer.coins, coin, fee, system.coins)[0]) for coin in system.coins},
        "edited": edited,
        "own_prices": [(key, name, own[key]) for key, (name, _) in things.items() if key in own],
        "things": [(key, name) for key, (name, _) in things.items()],
    }
