"""Hiring, the payroll and upkeep."""

from rules.engine import system_of
from rules.gear.packs import coins_text, in_coins
from rules.town import applicants, employment, trades, upkeep, wages
from rules.visibility.hirelings import hirelings_view
from vtt.screen.drawers.registry import Context, Opened, drawer


def _shared(opened: Opened) -> Context:
    view = opened.scene.view
    system, rows = system_of(view.book), [row for row in view.sides[0].rows if row.is_character]
    played = [row for row in rows if (view.gm or row.id in view.mine) and not row.out]
    return {
        "known": opened.known(hirelings_view),
        "price": lambda copper: coins_text(in_coins(copper, system.coins, system.price_coin)),
        "names": {row.id: row.name for row in rows},
        "played": played,
        "employers": [row for row in played if not view.sheets[row.id].employer],
    }


@drawer("hirelings")
def hirelings(opened: Opened) -> Context:
    context, book = _shared(opened), opened.scene.view.book
    price, employers, every = context["price"], context["employers"], trades.trades(system_of(book), book)
    chosen = [row for row in employers if row.id == opened.request.GET.get("employer")] or employers
    serving = [each.terms for each in context["known"].employees if each.serving]
    return context | {
        "employer": chosen[0] if chosen else None,
        "trades": every,
        "trade_menu": [(key, f"{it.name}, {price(it.wage)} a {trades.period(it.kind)}") for key, it in every.items()],
        "wage_menu": lambda asked: [(each, price(each)) for each in sorted({asked // 2, asked, 2 * asked, 4 * asked})],
        "shares": trades.SHARES,
        "period": trades.period,
        "bill": wages.bill,
        "title": wages.title,
        "drinks": applicants.DRINKS,
        "notice": applicants.NOTICE,
        "unarmoured": employment.troops_without_armourer(serving),
        "standards": {key: f"{name}, {price(upkeep.RATES[key])} a day" for key, name in upkeep.STANDARDS.items()},
    }
