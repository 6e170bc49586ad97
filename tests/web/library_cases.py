"""The cases of the GM's library."""

from tests.web.cases import case, plain
from tests.web.roll_under_cases import ThreeD6World


def saved(w, command, **fields):
    """The id of a new entry."""
    return w.do("gm", command, **fields).log[0].about


def hag(w):
    return saved(w, "save_monster", name="Mire hag", ac=5, hd="3*", hit_points="9")


def omens(w, rows="1-3 2d4 goblins\n4-6 A goblin and 1d6 wolves"):
    return saved(w, "save_table", name="Omens", rows=rows)


def blade(w):
    return saved(w, "save_item", name="Wyrmtooth", face="Notched sword", bonus=2)


def parcel(w):
    blade(w)
    return saved(w, "save_parcel", name="The chest", loot="50 gp\nWyrmtooth\nScroll = Arcane scroll: Sleep")


def letter(w):
    return saved(w, "save_note", name="The letter", text="Come **alone**.")


def about(make, field="entry", **fields):
    return lambda w: ("gm", {field: make(w), **fields})


def pictured(w):
    note = letter(w)
    w.do("gm", "add_picture", entry=note, picture="p1")
    return note


def drawn(w):
    w.do("gm", "roll_table", entry=omens(w, "2 goblins"))
    return w.game.watch.drawn.token


case("save_monster", plain("gm", name="Mire hag", ac=5, hd="3*", attacks="2 × claw (1d4)"), secret=True)
case("save_foe", plain("gm", name="Mire hag", hit_points="9, 7"), secret=True, world=ThreeD6World)
case("add_monsters:own", about(hag, "monster", alias="Crone"))
case("save_table", plain("gm", name="Omens", rows="1-3 Crows\n4-6 Silence"), secret=True)
case("roll_table", about(omens), secret=True)
case("roll_table:openly", about(omens, openly=True))
case("bring_on_drawn", about(drawn, "token", hidden=True), secret=True)
case("set_wandering_table", about(omens, "table"), secret=True)
case("save_item", plain("gm", name="Wyrmtooth", face="Notched sword", bonus=2), secret=True)
case("hand_item", about(blade))
case("save_parcel", plain("gm", name="The chest", loot="50 gp"), secret=True)
case("roll_treasure", plain("gm", types="H, S"), secret=True)
case("hand_parcel", about(parcel))
case("save_note", plain("gm", name="The letter", text="Come alone."), secret=True)
case("show_note", about(letter, everyone=True))
case("add_picture", about(letter, picture="p1"), secret=True)
case("drop_picture", about(pictured, picture="p1"), secret=True)
case("drop_entry", about(letter), secret=True)


@case("show_note:to another", secret=True)
def show_bob(w):
    return "gm", {"entry": pictured(w), "seats": [w.seats["bob"].id]}


@case("hand_parcel:to a place", secret=True)
def stock_the_door(w):
    return "gm", {"entry": parcel(w), "place": w.place("The door").id}


@case("meet_wanderers:to talk")
def parley(w):
    w.do("gm", "set_wandering_table", table=omens(w, "1-6 2 orcs"))
    w.do("gm", "roll_wanderers")
    watch = w.game.watch
    return "gm", {"token": watch.behind[-1].token if watch.behind else watch.token, "parley": True}
