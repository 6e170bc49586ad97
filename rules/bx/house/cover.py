from rules.bx.house.blindness import is_plainly_unseen
from rules.bx.swing import Swing, attack_rule
from rules.table.system import Chip, Modifier
from rules.table.table import Table

MOST = 4
BETWEEN = Chip("between", "In between", {0: "Nobody", 1: "1", 2: "2", 3: "3", 4: "4 or more"}, missile=True)
COVER = Chip("cover", "Cover", {0: "None", 1: "A quarter", 2: "Half", 3: "Three quarters", 4: "Full"}, missile=True)
HARD = Chip("hard-cover", "Hard cover", missile=True)


@attack_rule(BETWEEN, COVER, HARD, when="cover")
def cover(t: Table, swing: Swing) -> None:
    quarters, hard = swing.has("cover"), bool(swing.has("cover") and swing.has("hard-cover"))
    t.require(not (hard and quarters == MOST), "cover", "Full hard cover allows no shot.")
    # An unseen target already counts as fully covered.
    already_counted = t.book.on("blindness") and is_plainly_unseen(swing)
    swing.to_hit += [
        Modifier("in between", -swing.has("between")),
        Modifier("cover", 0 if already_counted else -quarters),
        Modifier("hard cover", -hard),
    ]


@attack_rule(COVER, unless="cover")
def partial_cover(t: Table, swing: Swing) -> None:
    swing.to_hit.append(Modifier("cover", -swing.has("cover")))
