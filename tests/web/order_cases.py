"""Orders, standing orders and running a round."""

from tests.web.cases import case, on


def attack(w, who="Brann", whom="Goblin 1", **fields):
    return {"command": "attack", "attackers": [w.id(who)], "targets": [w.id(whom)], **fields}


@case("give_orders")
def _(w):
    w.do("gm", "start_fight")
    return "ann", {"creature": w.id("Brann"), "orders": [attack(w)], "second_target": w.id("Goblin 2")}


@case("give_orders:a monster's", secret=True)
def _(w):
    w.do("gm", "start_fight")
    return "gm", {"creature": w.id("Goblin 1"), "orders": [attack(w, "Goblin 1", "Brann")]}


case("set_standing_orders", on("ann", "Brann", action="attack", help_fallen=True, roll_saves=True))


@case("run_round")
def _(w):
    w.do("gm", "start_fight")
    for goblin in ("Goblin 1", "Goblin 2"):
        w.do("gm", "give_orders", creature=w.id(goblin), orders=[{"command": "act", "creature": w.id(goblin)}])
    w.do("ann", "set_standing_orders", creature=w.id("Brann"), action="defend")
    return "gm", {"token": w.game.fight.token}


def _at_a_deadline(w):
    w.do("gm", "start_fight")
    for goblin in ("Goblin 1", "Goblin 2"):
        w.do("gm", "give_orders", creature=w.id(goblin), orders=[{"command": "act", "creature": w.id(goblin)}])
    w.do("ann", "give_orders", creature=w.id("Cleo"), orders=[cure(w)])
    return "gm", {"token": w.game.fight.token, "unattended": True}


def cure(w):
    return {"command": "cast", "creature": w.id("Cleo"), "spell": "c_cure_light_wounds", "targets": [w.id("Brann")]}


case("run_round:a spell, at a deadline", _at_a_deadline)
