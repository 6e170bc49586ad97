"""Hiring, the payroll and upkeep."""

from rules.engine import system_of
from rules.gear.values import money
from rules.town import employment, trades, upkeep, wages
from rules.visibility.hirelings import hirelings_view
from vtt.screen.drawers.registry import Context, Opened, drawer


def _shared(opened: Opened) -> Context:
    view = opened.scene.view
    system, rows = system_of(view.book), [row for row in view.sides[0].rows if row.is_character]
    played = [row for row in rows if (view.gm or row.id in view.mine) and not row.out]
    return {
        "known": opened.known(hirelings_view),
        "price": lambda copper: money(system, copper),
        "names": {row.id: row.name for row in rows},
        "played": played,
        "employers": [row for row in played if not view.sheets[row.id].employer],
    }


def living_costs(opened: Opened) -> str:
    """What downtime will cost, for the GM to read before it passes."""
    view = opened.scene.view
    if not view.gm or not (view.book.on("upkeep") or view.book.on("wages")):
        return ""
    known, system = opened.known(hirelings_view), system_of(view.book)
    costs = {"upkeep": sum(known.daily_bills.values()), "wages": known.daily_wages}
    daily = " and ".join(f"{money(system, copper)} in {what}" for what, copper in costs.items() if copper)
    return daily and f"{daily} a day, or {money(system, 7 * sum(costs.values()))} a week"


@drawer("hirelings")
def hirelings(opened: Opened) -> Context:
    context, book = _shared(opened), opened.scene.view.book
    price, employers, every = context["price"], context["employers"], trades.trades(system_of(book), book)
    chosen = [row for row in employers if row.id == opened.request.GET.get("employer")] or employers
    serving = [each.terms for each in context["known"].employees if each.serving]
    rates, offered = context["known"].rates, trades.trades_on_offer(system_of(book), book)
    return context | {
        "employer": chosen[0] if chosen else None,
        "trades": every,
        "trade_menu": [(key, f"{it.name}, {price(it.wage)} a {trades.period(it.kind)}") for key, it in offered.items()],
        "wage_menu": lambda asked: [(each, price(each)) for each in sorted({asked // 2, asked, 2 * asked, 4 * asked})],
        "shares": trades.SHARES,
        "period": trades.period,
        "bill": wages.bill,
        "title": wages.title,
        "unarmoured": employment.troops_without_armourer(serving),
        "standards": {key: f"{name}, {price(rates[key])} a day" for key, name in upkeep.STANDARDS.items()},
    }
