"""Cases for the 3d6 game, the shared commands that it changes among them."""

from functools import partial

from tests.web import cases
from tests.web.cases import attack, clocked, on, plain
from tests.web.world import World


class ThreeD6World(World):
    preset = "three-d6"

    def cast(self):
        for who, name in (("ann", "Brann"), ("ann", "Cleo"), ("bob", "Mab")):
            self.do(who, "create_hero", name=name, body=10, mind=10, skills={"Melee": 3, "Magic": 3})
        self.do("ann", "add_item", holder=self.id("Brann"), name="Sword")
        self.set_the_scene("footpad")

    def keep_game_secrets(self, secretly, goblin):
        secretly("gm", "quick_foe", name="Shade", defence=3, side="Below", hidden=True)
        secretly("gm", "edit_foe_scores", creature=goblin, body=11, defence=2)
        secretly("gm", "tick_deed", creature=self.id("Cleo"), deed=4)


case = partial(cases.case, world=ThreeD6World)


def rich(w):
    w.do("gm", "edit_hero", creature=w.id("Brann"), points=20)


def spell(w):
    w.do("ann", "write_knack", creature=w.id("Brann"), kind="low_spell", name="Spark")
    return w.creature("Brann").sheet.knacks[0].id


def coma(w):
    w.fight()
    w.hp("Brann", "=0")


def tried(w):
    w.do("ann", "skill_check", creature=w.id("Brann"), attribute="body", skill="Athletic")


case("create_hero", plain("ann", name="Ivo", body=12, mind=8, skills={"Lore": 3, "Craft": 3}))
case("instant_character:3d6", plain("ann"))
case("edit_hero", on("ann", "Brann", body=11, skills={"Lore": 1}))
case("write_knack", on("ann", "Brann", kind="trait", name="Sure-footed", modifier=1))
case("strike_knack", lambda w: ("ann", {"knack": spell(w), "creature": w.id("Brann")}))
case(
    "set_knack_powers",
    lambda w: ("gm", {"knack": spell(w), "creature": w.id("Brann"), "powers": [{"effects": [{"effect": "damage"}]}]}),
)
case("set_rulings", plain("gm", skills="Melee, Missile, Magic, Sailing", bands="0 yes\n-1 no"))
case("skill_check", on("ann", "Brann", attribute="body", skill="Athletic", modifier=-2))
case("skill_check:blind", on("ann", "Brann", attribute="mind", skill="Lore", blind=True))
case("skill_check:secret", on("gm", "Brann", attribute="mind", skill="Lore", blind=True), secret=True, undoable=False)
case("attribute_save", on("ann", "Brann", threat="fear"), undoable=False)
case("ask_check", on("gm", "Brann", "creatures", attribute="mind", skill="Social", modifier=-1))
case("accept_new_plan", on("gm", "Brann", before=tried))
case("quick_foe", plain("gm", name="Boar", body=12))
case("add_monsters:3d6", plain("gm", monster="gutter_rat", count="3"))
case("edit_foe_scores", on("gm", "Goblin 1", skill=4), secret=True)
case("push_on", on("ann", "Brann", before=World.fight, hexes=2))
case("attack:3d6", attack("ann", "Brann", "Goblin 1", [1, 2, 3, 4]))
case("attack:3d6 foe", attack("gm", "Goblin 1", "Brann", [1, 1, 2, 3], lambda w: w.fight("Foes")))
case("cast:3d6", lambda w: ("ann", {"spell": spell(w), "creature": w.id("Brann")}))
case("rescue:3d6", lambda w: (coma(w), ("ann", {"helper": w.id("Cleo"), "victim": w.id("Brann")}))[1])
case("end_fight:3d6", lambda w: (coma(w), ("gm", {"token": w.game.fight.token}))[1])
case("rest:3d6", clocked(lambda w: w.hp("Brann", "-3")))
case("tick_deed", on("gm", "Brann", deed=2), secret=True)
case("spend_points", on("ann", "Brann", before=rich, what="body"))


@case("answer_check")
def _(w):
    w.do("gm", "ask_check", creatures=[w.id("Brann")], attribute="body", modifier=-3, modifier_hidden=True)
    return "ann", {"creature": w.id("Brann"), "token": w.creature("Brann").sheet.asked[0].token}


@case("pay_points")
def _(w):
    w.do("gm", "tick_deed", creature=w.id("Cleo"), deed=4)
    return "gm", {}


@case("refund_points")
def _(w):
    rich(w)
    w.do("ann", "spend_points", creature=w.id("Brann"), what="hp")
    return "ann", {"creature": w.id("Brann"), "purchase": w.creature("Brann").sheet.ledger[0].id}
