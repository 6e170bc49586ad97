"""Cases for the commands that keep a paste."""

from tests.web.cases import case, plain
from tests.web.world import SCORES

IMPS = {"name": "Imp", "ac": 6, "appearing": "2", "hit_points": "3, 4", "attacks": "bite (1d4)"}
WEATHER = {"name": "Weather", "die": "1d4", "rows": "1-3 Rain\n4 Sun"}
HILD = {"name": "Hild", "character_class": "fighter", "level": 1, "scores": SCORES, "hp": 7, "gear": "Sword\n9 sp"}

case("keep_paste", plain("gm", monsters=[IMPS], tables=[WEATHER]), secret=True)
case("keep_paste:hidden", plain("gm", monsters=[IMPS], arrival="hidden"), secret=True)
case("keep_paste:fight", plain("gm", monsters=[IMPS], characters=[HILD], arrival="fight"))
case("bring_character", plain("gm", **HILD))

CELLAR = {"key": "1", "name": "Cellar", "aloud": "Damp.", "notes": "A trick.", "monsters": "2 × Imp", "loot": "9 gp"}
CELLAR |= {"traps": "A pit, 1d6 damage", "secret_doors": "Behind the cask", "table": "Weather"}
MILL = {
    "name": "The Mill",
    "notes": "The miller lies.",
    "rooms": [CELLAR],
    "monsters": [{"label": "Imp", "save": IMPS}],
    "tables": [{"label": "Weather", "save": WEATHER}],
}


def revised_mill(w):
    w.do("gm", "keep_adventure", **MILL)
    mill = next(key for key, each in w.game.adventures.items() if each.name == MILL["name"])
    return "gm", MILL | {"adventure": mill, "rooms": [CELLAR | {"loot": "90 gp"}, {"key": "2", "name": "Loft"}]}


case("keep_adventure", plain("gm", **MILL), secret=True)
case("keep_adventure:update", revised_mill, secret=True)

VALE = {"name": "The vale", "terrain": {"forest": [1001, 1002], "hills": [2001]}, "roads": [[1001, 2001]]}
VALE["sites"] = [{"hex": 1002, "label": "The wight's mound", "symbol": "dungeon"}]


def vale_and_its_key(w):
    w.do("gm", "keep_adventure", name="Vale key", rooms=[{"key": "0102", "name": "The mound"}])
    w.do("gm", "new_region", name="The vale", columns=3, rows=3)
    adventure = next(key for key, each in w.game.adventures.items() if each.name == "Vale key")
    return "gm", {"region": max(w.game.regions.values(), key=lambda each: each.order).id, "adventure": adventure}


case("import_region", plain("gm", **VALE), secret=True)
case("join_hex_key", vale_and_its_key, secret=True)
