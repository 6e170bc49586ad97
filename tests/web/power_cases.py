from tests.web.cases import case, on, plain

BREATH = {"name": "Fire breath", "save": "breath", "uses": 3, "effects": [{"effect": "damage", "dice": "4"}]}
GAZE = {
    "name": "Gaze",
    "trigger": "met",
    "save": "paralysis",
    "effects": [{"effect": "condition", "condition": "held"}],
}


def given(*powers):
    return lambda w: w.do("gm", "set_powers", creature=w.id("Goblin 1"), powers=powers)


case("set_powers", on("gm", "Goblin 1", powers=[BREATH, GAZE]), secret=True)


@case("use_power")
def _(w):
    given(BREATH)(w)
    return "gm", {"creature": w.id("Goblin 1"), "power": "breath", "targets": [w.id("Brann")]}


@case("answer_power")
def _(w):
    given(GAZE)(w)
    return "gm", {"token": w.game.owed()[0].token, "targets": [w.id("Brann")]}


@case("answer_power:skip", secret=True)
def _(w):
    given(GAZE)(w)
    return "gm", {"token": w.game.owed()[0].token, "skip": True}


BURNING = {"name": "Burning", "effects": [{"effect": "damage", "dice": "2", "when": "each_round"}]}
case("save_condition", plain("gm", **BURNING))


@case("delete_condition")
def _(w):
    w.do("gm", "save_condition", **BURNING)
    return "gm", {"entry": next(iter(w.game.book.conditions))}
