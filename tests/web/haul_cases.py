"""The cases of loads, beasts, caches, appraising and flight."""

from tests.web.cases import case, on, plain


def laden(w):
    w.do("gm", "set_options", options=dict.fromkeys(("hauling", "appraising", "pursuit"), "on"))
    w.do("gm", "give_loot", loot="1,300 cp\n2 large sacks\nRed stone (50 gp)\n2 rations")


def mule(w):
    laden(w)
    w.do("gm", "add_carrier", kind="mule")
    return next(iter(w.game.carriers))


def cache(w):
    laden(w)
    w.do("ann", "leave_load", coins={"cp": 300}, name="Under the lintel")
    return next(iter(w.game.caches))


def chase(w):
    laden(w)
    w.do("ann", "buy", creature=w.id("Brann"), ware="plate_mail")
    w.fight()
    w.do("gm", "flee", token=w.game.fight.token)
    return w.game.chase.token


def _off_balance(w):
    laden(w)
    w.do("ann", "set_coins", holder=w.id("Brann"), coins={"gp": 1_400})


case("give_loot:hauled", plain("gm", laden, loot="900 sp\n3 gems\nIdol (2d6x10 gp)"))
case("share_load", plain("ann", _off_balance))
case("limit_share", on("ann", "Brann", before=laden, most=0))
case("add_carrier", plain("gm", laden, kind="cart"))
case("edit_carrier", lambda w: ("ann", {"carrier": mule(w), "name": "Bess", "waits": True}))
case("ride", lambda w: ("ann", {"carrier": mule(w), "creature": w.id("Brann")}))
case("lose_carrier", lambda w: ("gm", {"carrier": mule(w), "with_load": True}))
case("leave_load", plain("ann", laden, speed=40))
case("fetch_cache", lambda w: ("ann", {"cache": cache(w)}))
case("rob_cache", lambda w: ("gm", {"cache": cache(w)}), secret=True)
case("forget_cache", lambda w: ("gm", {"cache": cache(w)}))
case("appraise", plain("ann", laden, by="jeweller"))
case("set_worth", lambda w: ("gm", {"holder": "stash", "item": w.game.stash.items[0].id, "worth": 70}), secret=True)
case("run_on", lambda w: ("gm", {"token": chase(w)}))
case("drop_bait", lambda w: ("ann", {"token": chase(w), "bait": "food"}))
case("end_chase", lambda w: ("gm", {"token": chase(w), "escaped": True}))


@case("flee")
def _(w):
    laden(w)
    w.fight()
    return "gm", {"token": w.game.fight.token}
