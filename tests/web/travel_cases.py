"""The cases of days on the road, and of getting lost."""

from tests.web.cases import case, plain


def on_a_map(w):
    w.do("gm", "new_region", name="The Wolds", columns=9, rows=9, terrain="hills")
    region = next(iter(w.game.regions))
    w.do("gm", "place_party", region=region, hex=5005)
    return region


def mapped(who, **fields):
    def prepare(w):
        on_a_map(w)
        return who, fields

    return prepare


case("set_course", plain("gm", destination="The barrow", miles=40, terrain="forest"))
case("set_weather", plain("gm", weather="fog"))
case("plan_route:on-the-road", mapped("gm", to="0502"))
case("plan_route:by-a-player", mapped("ann", hexes=[5002]))
case("lead_astray:on-the-road", mapped("gm", at="0707", veer=1), secret=True)
case("lead_astray:no-map", plain("gm", miles=9), secret=True)


@case("travel")
def _(w):
    w.do("gm", "set_options", options={"weather": "on", "rest-days": "on"})
    return "gm", {"token": w.game.clock.token, "doing": "forced"}


@case("travel:by-map")
def _(w):
    on_a_map(w)
    w.do("gm", "plan_route", hexes=[5001])
    return "gm", {"token": w.game.clock.token, "days": 3}


@case("place_party:on-the-road")
def _(w):
    return "gm", {"region": on_a_map(w), "at": "0202"}


@case("reveal_hexes:on-the-road")
def _(w):
    return "gm", {"region": on_a_map(w)}


@case("set_right:on-the-road")
def _(w):
    on_a_map(w)
    w.do("gm", "lead_astray", at="0707")
    return "gm", {}


@case("accept_route:on-the-road")
def _(w):
    on_a_map(w)
    w.do("ann", "plan_route", hexes=[5002])
    return "gm", {}
