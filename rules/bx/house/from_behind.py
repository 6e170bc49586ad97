from rules.bx.swing import Swing, attack_rule
from rules.table.system import Chip, Modifier
from rules.table.table import Table


@attack_rule(Chip("behind", "From behind, unaware", once=True))
def from_behind(t: Table, swing: Swing) -> None:
    if not swing.has("behind"):
        return
    swing.shield_counts = False
    if swing.character_class and swing.character_class.backstab:
        swing.to_hit.append(Modifier("backstab", 4))
        swing.times = 2
    elif t.book.on("from-behind"):
        swing.to_hit.append(Modifier("from behind", 2))
