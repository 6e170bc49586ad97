"""A way to play every command. The secrecy, undo, permission and push tests all run on these.

A case sets the scene, then returns who sends the command and its fields. Dice that decide
what players are told are typed in, so that two worlds release the same outcome.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.web.world import SCORES, World


class Case(NamedTuple):
    command: str
    prepare: Callable
    secret: bool  # Ann must not be able to tell that it was played
    undoable: bool
    world: type

    def play(self, w, **more):
        who, fields = self.prepare(w)
        return w.do(who, self.command, **fields, **more)


CASES = {}


def case(name, prepare=None, *, secret=False, undoable=True, world=World):
    """`name` is the command, with anything after a colon telling its cases apart."""

    def register(prepare):
        assert name not in CASES
        CASES[name] = Case(name.partition(":")[0], prepare, secret, undoable, world)
        return prepare

    return register(prepare) if prepare else register


def on(who, title, field="creature", before=None, **fields):
    """A command about one creature."""

    def prepare(w):
        if before:
            before(w)
        subject = w.id(title)
        return who, {field: [subject] if field.endswith("s") else subject, **fields}

    return prepare


def plain(who, before=None, **fields):
    def prepare(w):
        if before:
            before(w)
        return who, fields

    return prepare


def clocked(before=None, **fields):
    def prepare(w):
        if before:
            before(w)
        return "gm", {"token": w.game.clock.token, **fields}

    return prepare


def lurker(w):
    w.do("gm", "add_foe", name="Lurker", ac=5, hp="9", side="Ambush", hidden=True)


def bleed(w):
    w.fight()
    w.hp("Brann", "=0")


def slay(w):
    w.do("gm", "drain_energy", creature=w.id("Brann"), levels=2)


def kill(w):
    slay(w)
    w.do("gm", "confirm_death", creature=w.id("Brann"))


def hire(w):
    w.do("ann", "hire_retainer", employer=w.id("Brann"), name="Wat")


def sword(w):
    return w.creature("Brann").pack.items[0].id


def owed(w):
    return w.game.owed()[-1].token


# Talk
case("say:chat", plain("ann", text="<b>Hello</b>"), undoable=False)
case("say:roll", plain("ann", text="/r 2d6+1"), undoable=False)
case("say:blind", plain("ann", text="/br d100"), undoable=False)
case("say:secret", plain("gm", text="/gmroll d100"), secret=True, undoable=False)
case("say:whisper", plain("bob", text="/w gm I pocket the gem"), secret=True, undoable=False)
case("say:to-gm", plain("bob", text="d20", audience="gm"), secret=True, undoable=False)


@case("reveal_roll", undoable=False)
def _(w):
    return "gm", {"entry": w.do("gm", "say", text="/gmroll d20", faces=[7]).log[0].id}


# Characters
case("instant_character", plain("ann"))
case("roll_abilities", plain("ann"))
case("enter_character", plain("ann", name="Odo", character_class="thief", level=5, scores=SCORES, hp=14))
case("edit_character", on("ann", "Brann", name="Brann the Bold", max_hp=12))
case("edit_sheet", on("ann", "Brann", level=3, scores={"str": 17}))
case("override", on("ann", "Brann", number="ac", value=2))
case("choose_languages", on("ann", "Brann", languages=["Goblin"]))
case("set_portrait", on("ann", "Brann", picture="ab12"))
case("write_notes", on("ann", "Brann", notes="Owes Mab 3 gp"), undoable=False)
case("write_notes:another's", on("bob", "Mab", notes="A spy"), secret=True, undoable=False)
case("roll_check", on("ann", "Brann", check="str"), undoable=False)
case("roll_check:blind", on("ann", "Brann", check="listen"), undoable=False)
case("roll_check:secret", on("gm", "Brann", check="spells", secret=True), secret=True, undoable=False)
case("bench", on("gm", "Brann", "creatures"))
case("hand_over", lambda w: ("gm", {"creature": w.id("Brann"), "owner": w.seats["bob"].id}), undoable=False)
case("hire_retainer", on("ann", "Brann", "employer"))
case("free_retainer", on("ann", "Wat", before=hire))
case("check_loyalty", on("gm", "Wat", before=hire), secret=True, undoable=False)
case("prepare_spells", on("ann", "Cleo", spells=["c_light"]))
case("learn_spell", on("bob", "Mab", spell="m_sleep", source="a hermit"))
case("forget_spell", on("bob", "Mab", spell="m_read_magic"))


@case("create_character")
def _(w):
    w.do("ann", "roll_abilities")
    return "ann", {"token": w.game.rolled[w.seats["ann"].id].token, "character_class": "fighter", "name": "Ivo"}


# Gear
case("buy", on("ann", "Brann", ware="shield"))
case("buy_kit", on("ann", "Brann", kit="delver"))
case("add_item", on("ann", "Brann", "holder", name="3 torches"))
case("set_coins", on("ann", "Brann", "holder", coins={"sp": 7}))
case("edit_item", lambda w: ("ann", {"holder": w.id("Brann"), "item": sword(w), "name": "Nail"}))
case("equip", lambda w: ("ann", {"creature": w.id("Brann"), "item": sword(w), "on": False}))
case("give", lambda w: ("ann", {"holder": w.id("Brann"), "to": "stash", "item": sword(w), "coins": {"gp": 5}}))


@case("use_item")
def _(w):
    w.do("ann", "add_item", holder=w.id("Cleo"), name="healing potion")
    bleed(w)
    return "ann", {"creature": w.id("Cleo"), "item": w.creature("Cleo").pack.items[0].id, "target": w.id("Brann")}


# House rules
case("set_options", plain("gm", options={"ac": "ascending"}))
case("save_class", plain("gm", name="Assassin", like="thief"))
case("save_weapon", plain("gm", name="Flail", damage="1d8", qualities=["melee"], price=8))
case("save_spell", plain("gm", name="Spark", spell_list="magic_user", level=1, damage="1d4"))

# Foes
case("add_monsters", plain("gm", monster="orc", count="3"))
case("add_monsters:hidden", plain("gm", monster="goblin", count="2d4", hidden=True), secret=True)
case("add_foe", plain("gm", name="Cultist", ac=7, hp="2d8", alias="Hooded figure"))
case("reveal", on("gm", "Lurker", "creatures", lurker))
case("hide", on("gm", "Goblin 1", "creatures"))
case("rout", on("gm", "Goblin 1", "creatures"))
case("dismiss", on("gm", "Goblin 1", "creatures"))
case("dismiss:hidden", on("gm", "Lurker", "creatures", lurker), secret=True)
case("edit_foe", on("gm", "Goblin 1", name="Chief", side="Rebels"))
case("edit_foe:secret", on("gm", "Goblin 1", max_hp=70, falls=True), secret=True)
case("edit_stats", on("gm", "Goblin 1", ac=0, damage="2d6", saves=[2, 3, 4, 5, 6]), secret=True)
case("check_morale", plain("gm", World.fight, side="Foes"), secret=True)
case("roll_reaction", on("gm", "Brann", "speaker"), secret=True, undoable=False)

# The round
case("start_fight", plain("gm"))
case("roll_surprise", plain("gm", faces=[1, 5]))
case("declare", on("ann", "Brann", before=lambda w: w.do("gm", "start_fight"), defensive=True))
case(
    "declare:monster", on("gm", "Goblin 1", before=lambda w: w.do("gm", "start_fight"), leaving="retreat"), secret=True
)
case("move", on("ann", "Brann", before=World.fight))
case("act", on("ann", "Brann", before=World.fight, what="spikes the door"))
case("ready", on("ann", "Brann", before=World.fight, trigger="the door opens"))
case("ready:monster", on("gm", "Goblin 1", before=lambda w: w.fight("Foes"), trigger="a head shows"), secret=True)
case("turn_undead", on("ann", "Cleo", before=World.fight))
case("set_ceiling", plain("gm", World.fight, low=True))


@case("advance")
def _(w):
    bleed(w)
    return "gm", {"token": w.game.fight.token}


@case("end_fight")
def _(w):
    w.fight()
    w.hp("Goblin 1", "=0")
    w.hp("Brann", "-2")
    return "gm", {"token": w.game.fight.token, "coins": {"gp": 40}, "loot": "A silver ring"}


def attack(who, attacker, target, faces, before=World.fight, **fields):
    def prepare(w):
        before(w)
        return who, {"attackers": [w.id(attacker)], "targets": [w.id(target)], "faces": faces, **fields}

    return prepare


case("attack:hit", attack("ann", "Brann", "Goblin 1", [19, 4]))
case("attack:miss", attack("ann", "Brann", "Goblin 1", [2]))
case("attack:monster", attack("gm", "Goblin 1", "Brann", [19, 3], lambda w: w.fight("Foes")))
case(
    "attack:unseen", attack("gm", "Lurker", "Brann", [19, 3], lambda w: (w.fight("Foes"), lurker(w)), stay_hidden=True)
)


@case("cleave")
def _(w):
    w.fight()
    w.hp("Goblin 1", "=1")
    w.do("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], faces=[20, 4])
    return "ann", {"token": owed(w), "target": w.id("Goblin 2"), "faces": [19, 2]}


@case("cast")
def _(w):
    w.hp("Brann", "-5")
    return "ann", {"creature": w.id("Cleo"), "spell": "c_cure_light_wounds", "targets": [w.id("Brann")]}


case("cast:monster's own", on("gm", "Goblin 1", spell="m_shield"))

# Health
case("change_hp", on("gm", "Brann", change="-10"))
case("change_hp:monster", on("gm", "Goblin 1", before=lambda w: w.hp("Goblin 1", "-1"), change="-1d6"), secret=True)
case("add_condition", on("gm", "Brann", "creatures", name="Blind", duration="2 turns"))
case("add_condition:hidden", on("gm", "Brann", "creatures", name="Cursed", hidden=True, attack=-1), secret=True)
case("threaten", on("gm", "Brann", "creatures", save="breath", damage="3d6", halves=True))
case(
    "threaten:secret",
    on("gm", "Brann", "creatures", save="spells", condition="Charmed", secret=True),
    secret=True,
    undoable=False,
)
case("poison", on("gm", "Brann", "creatures"))
case("poison:hidden", on("gm", "Brann", "creatures", hidden=True, onset="1d4 days"), secret=True)
case("rescue", lambda w: (bleed(w), ("ann", {"helper": w.id("Cleo"), "victim": w.id("Brann"), "faces": [3]}))[1])
case("roll_out", on("gm", "Brann", before=bleed))
case("end_effect", on("gm", "Brann", before=bleed))
case("drain_energy", on("gm", "Brann"))
case("confirm_death", on("gm", "Brann", before=slay))
case("say_last_words", on("ann", "Brann", before=slay, words="Tell my mule"))
case("bury", on("ann", "Brann", before=kill))
case("first_aid", on("ann", "Brann", before=lambda w: w.hp("Brann", "-3"), faces=[20]))


@case("unbury")
def _(w):
    brann = w.id("Brann")
    w.do("gm", "bury", creature=brann)
    return "gm", {"creature": brann}


@case("roll_save")
def _(w):
    bleed(w)
    w.advance()
    return "ann", {"token": owed(w)}


def _condition(hidden):
    def prepare(w):
        w.do("gm", "add_condition", creatures=[w.id("Brann")], name="Hexed", hidden=hidden)
        return "gm", {"creature": w.id("Brann"), "condition": w.creature("Brann").conditions[-1].id}

    return prepare


case("remove_condition", _condition(False))
case("remove_condition:hidden", _condition(True), secret=True)
case("reveal_condition", _condition(True))

# Time
case("pass_time", clocked(duration="1 turn"))
case("rest", clocked(lambda w: w.hp("Brann", "-3")))
case("take_breather", clocked())


# Seats, steps and the log
def volley(w):
    w.fight("Foes")
    goblins = [w.id("Goblin 1"), w.id("Goblin 2")]
    return w.do("gm", "attack", attackers=goblins, targets=[w.id("Brann")], faces=[19, 3, 19, 2]).log


case("undo", lambda w: ("gm", {"step": w.hp("Brann", "-3").step}), undoable=False)
case(
    "undo:secret",
    lambda w: ("gm", {"step": w.do("gm", "edit_stats", creature=w.id("Goblin 1"), ac=1).step}),
    secret=True,
    undoable=False,
)
case("undo:line", lambda w: ("gm", {"entry": volley(w)[0].id}), undoable=False)
case("redo", lambda w: (w.do("gm", "undo", entry=volley(w)[0].id), ("gm", {}))[1], undoable=False)
case(
    "redo:secret",
    lambda w: (w.do("gm", "undo", step=w.do("gm", "edit_stats", creature=w.id("Goblin 1"), ac=1).step), ("gm", {}))[1],
    secret=True,
    undoable=False,
)
case("set_invite", plain("gm"), secret=True, undoable=False)
case("rename_campaign", plain("gm", name="The Deep Barrow"), undoable=False)
case("rename_seat", plain("ann", name="Annie"), undoable=False)
case("remove_seat", lambda w: ("gm", {"seat": w.seats["bob"].id}), undoable=False)
case("reissue_link", lambda w: ("gm", {"seat": w.seats["bob"].id}), undoable=False)


@case("retarget", undoable=False)
def _(w):
    w.fight("Foes")
    hit = w.do("gm", "attack", attackers=[w.id("Goblin 1")], targets=[w.id("Brann")], faces=[19, 3])
    return "gm", {"entry": hit.log[0].id, "target": w.id("Cleo")}
