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
