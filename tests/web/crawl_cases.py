"""Cases for the crawl, camp and downtime. One world's door hides a secret door, and its ring a curse."""

from tests.web.cases import case, clocked, on, plain


def door(w):
    return w.place("The door").id


def arrive(w):
    w.do("gm", "take_turn", token=w.game.clock.token, to=door(w))


def underground(w):
    w.do("gm", "set_depth", depth=1)


def ring(who, before=None, **fields):
    def prepare(w):
        if before:
            before(w)
        return who, {"holder": "stash", "item": w.game.stash.items[0].id, **fields}

    return prepare


def at_door(before=None, **fields):
    def prepare(w):
        if before:
            before(w)
        return "gm", {"place": door(w), **fields}

    return prepare


def torch(w):
    w.do("ann", "add_item", holder=w.id("Brann"), name="2 torches")


def needle(w):
    w.do("gm", "add_feature", place=door(w), kind="traps", text="A needle")
    return "gm", {"place": door(w), "feature": w.place("The door").features[-1].id}


case("set_depth", plain("gm", depth=1))
case("set_depth:deeper", plain("gm", underground, depth=3), secret=True)
case("set_wandering", plain("gm", chance=3), secret=True)
case("set_pace", plain("ann", pace="reckless"))
case("set_marching_order", lambda w: ("ann", {"order": [w.id("Mab"), w.id("Brann")]}))
case("light_flame", on("ann", "Brann", before=torch))
case("roll_wanderers", plain("gm"), secret=True)
case("pass_days", clocked(days=3))


@case("take_turn")
def _(w):
    """It makes the automatic search, and the second turn's wandering check."""
    underground(w)
    w.do("gm", "take_turn", token=w.game.clock.token)
    return "gm", {"token": w.game.clock.token, "to": door(w)}


@case("tend_light")
def _(w):
    torch(w)
    w.do("ann", "light_flame", creature=w.id("Brann"))
    return "ann", {"light": w.game.crawl.lights[0].id, "to": w.id("Mab")}


@case("meet_wanderers", secret=True)
def _(w):
    w.do("gm", "roll_wanderers")
    return "gm", {"token": w.game.watch.token, "hidden": True}


case("save_place", plain("gm", name="The crypt", notes="Cold"), secret=True)
case("save_place:here", at_door(arrive, notes="Changed"), secret=True)
case("drop_place", at_door(), secret=True)
case("add_feature", at_door(arrive, kind="traps", text="A pit"), secret=True)
case("show_feature", needle)
case("drop_feature", needle, secret=True)
case("stock_place", at_door(monster="Orc", count="1d4"), secret=True)
case(
    "rouse_place", at_door(lambda w: w.do("gm", "stock_place", place=door(w), monster="orc"), hidden=True), secret=True
)
case("loot_place", at_door(lambda w: w.do("gm", "save_place", place=door(w), loot="Old sword = Sword +2")))
case("ask_search", plain("ann", arrive, kind="secret_doors"))
case("ask_search:nowhere", plain("ann", kind="noises"))
case("ask_examine", plain("ann", kind="magic"))


@case("release_search")
def _(w):
    """The third try, whose length depends on a find."""
    arrive(w)
    for last in (False, True):
        w.do("ann", "ask_search", kind="secret_doors")
        fields = {"token": w.game.search.token, "nothing": True}
        if not last:
            w.do("gm", "release_search", **fields)
    return "gm", fields


case("give_loot", plain("gm", loot="Murky potion = Healing potion"))
case("set_truth", ring("gm", name="Ring of ease", bonus=2, text="Speak, friend", language="Elvish"), secret=True)
case("inscribe", ring("gm", spell="m_web"), secret=True)
case("speak", plain("gm", language="Goblin", text="Kill the tall one"), undoable=False)


@case("identify")
def _(w):
    fields = ring("gm")(w)[1]
    w.do("gm", "set_truth", **fields, name="Ring of ease", bonus=2)
    return "gm", fields


@case("read_item", undoable=False)
def _(w):
    return ring("ann", creature=w.id("Brann"))(w)


def read_scroll(w, ware="Scroll"):
    w.do("bob", "add_item", holder=w.id("Mab"), name=ware)
    fields = {"holder": w.id("Mab"), "item": w.creature("Mab").pack.items[-1].id}
    w.do("gm", "inscribe", **fields, spell="m_shield")
    return "bob", {"creature": w.id("Mab"), **fields}


case("decipher", read_scroll)


@case("cast_scroll")
def _(w):
    fields = read_scroll(w)[1]
    w.do("bob", "decipher", **fields)
    return "bob", {"creature": fields["creature"], "item": fields["item"], "spell": "m_shield"}


def award(w):
    w.do("gm", "award_xp", reason="The riddle", xp=2500, earners=[w.id("Brann")])


def plan(w):
    w.do("gm", "plan_project", creature=w.id("Mab"), kind="research", spell="m_sleep", gold=10)
    return "bob", {"project": next(iter(w.game.projects))}


case("divide_coins", lambda w: ("gm", {"among": [w.id("Brann"), w.id("Mab")], "xp": 30}))
case("award_xp", on("gm", "Brann", "earners", reason="The riddle", xp=50), secret=True)
case("drop_award", lambda w: (award(w), ("gm", {"award": next(iter(w.game.awards))}))[1], secret=True)
case("pay_xp", plain("gm", award))
case("plan_project", on("bob", "Mab", kind="research", spell="m_sleep"))
case("begin_project", plan)
case("drop_project", plan)


@case("level_up")
def _(w):
    award(w)
    w.do("gm", "pay_xp")
    w.do("gm", "rest", token=w.game.clock.token)
    return "ann", {"creature": w.id("Brann"), "level": 3}
