"""The cases of the GM's library."""

from tests.web.cases import case, plain
from tests.web.roll_under_cases import ThreeD6World

case("save_monster", plain("gm", name="Mire hag", ac=5, hd="3*", attacks="2 × claw (1d4)"), secret=True)
case("save_foe", plain("gm", name="Mire hag", hit_points="9, 7"), secret=True, world=ThreeD6World)
case("save_table", plain("gm", name="Omens", rows="1-3 Crows\n4-6 Silence"), secret=True)
