"""Cases for business in town."""

from tests.web.cases import case, plain


def dealing(before=None, **fields):
    def prepare(w):
        w.do("gm", "set_coins", holder=w.id("Brann"), coins={"gp": 500, "sp": 35})
        return "ann", {"holder": w.id("Brann"), **fields, **((before and before(w)) or {})}

    return prepare


def an_idol(w):
    w.do("gm", "add_item", holder=w.id("Brann"), name="Idol (50 gp)")
    return {"item": w.game.creatures[w.id("Brann")].pack.items[-1].id}


def savings(w):
    w.do("ann", "deposit", holder=w.id("Brann"))


def wounded(w):
    w.hp("Brann", "-2")
    return {"patient": w.id("Brann")}


def far_off(w):
    w.do("gm", "add_settlement", name="Thornwick")
    return next(key for key, each in w.game.settlements.items() if each.name == "Thornwick")


def rumour(w):
    return "gm", {"creature": w.id("Brann"), "text": "The mill is haunted. (F)"}


@case("share_rumour")
def _share(w):
    w.do("gm", "tell_rumour", **rumour(w)[1])
    return "ann", {"creature": w.id("Brann"), "number": 0}


case("tell_rumour", rumour)
case("sell_item", dealing(an_idol))
case("change_coins", dealing(into="pp"))
case("deposit", dealing(coins={"gp": 20}))
case("withdraw", dealing(savings))
case("set_balance", plain("gm", holder="stash", coins={"gp": 5}))
case("buy_carrier", dealing(kind="mule"))
case("pay_lodging", dealing(nights=3))
case("buy_spell", dealing(wounded, spell="c_cure_light_wounds", faces=[3]))
case("visit_settlement", plain("gm", name="Thornwick"))
case("edit_settlement", plain("gm", prices=150))
case("set_price", plain("gm", thing="ware:torch", coins={"gp": 3}))
case("add_settlement", plain("gm", name="Thornwick"), secret=True)
case("edit_settlement:elsewhere", lambda w: ("gm", {"settlement": far_off(w), "prices": 150}), secret=True)
case(
    "set_price:elsewhere",
    lambda w: ("gm", {"settlement": far_off(w), "thing": "room:fine", "price": "5 sp"}),
    secret=True,
)
