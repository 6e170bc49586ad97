"""The cases of saved encounters, and of characters who come from a file."""

from tests.web.cases import case, plain
from tests.web.library_cases import about, hag, saved
from tests.web.roll_under_cases import ThreeD6World
from tests.web.world import SCORES

HILD = {"type": "adventurer", "character_class": "fighter", "abilities": SCORES}
IVO = {"type": "hero", "body": 12, "mind": 8, "skills": {"Lore": 3}}


def ambush(w, monster="orc", count="3"):
    encounter = saved(w, "save_encounter", name="The ford")
    w.do("gm", "edit_encounter", encounter=encounter, notes="They want the mule.")
    w.do("gm", "add_troop", encounter=encounter, monster=monster, count=count)
    return encounter


def troop(**fields):
    def prepare(w):
        encounter = ambush(w)
        return "gm", {"encounter": encounter, "troop": w.game.encounters[encounter].troops[0].id, **fields}

    return prepare


def from_a_file(sheet):
    pack = {"items": [{"id": "1", "name": "Sword", "ware": "sword"}], "coins": {"gp": 3}}
    return {"id": "hild", "name": "Hild", "sheet": sheet, "hp": 5, "max_hp": 7, "pack": pack}


case("save_encounter", plain("gm", name="The ford"), secret=True)
case("save_encounter:from the table", plain("gm", from_table=True), secret=True)
case("edit_encounter", about(ambush, "encounter", name="The bridge"), secret=True)
case("add_troop", about(ambush, "encounter", monster="goblin", count="2d4"), secret=True)
case("add_troop:own", lambda w: ("gm", {"encounter": ambush(w), "monster": hag(w)}), secret=True)
case("edit_troop", troop(count="1d6", name="Raider"), secret=True)
case("edit_troop:out", troop(count="0"), secret=True)
case("delete_encounter", about(ambush, "encounter"), secret=True)
case("bring_encounter", about(ambush, "encounter"))
case("bring_encounter:hidden", about(ambush, "encounter", hidden=True), secret=True)
case("bring_encounter:3d6", about(lambda w: ambush(w, "footpad"), "encounter"), world=ThreeD6World)
case("import_character", plain("ann", character=from_a_file(HILD), notes="Owes Brann 5 gp"))
case("import_character:3d6", plain("ann", character=from_a_file(IVO)), world=ThreeD6World)
