from rules.bx.swing import Swing, attack_rule
from rules.table.system import Chip, Modifier
from rules.table.table import Table


@attack_rule(
    Chip("ground", "Ground", {0: "Level", 1: "Attacker is higher", -1: "Target is higher"}), when="high-ground"
)
def high_ground(t: Table, swing: Swing) -> None:
    swing.to_hit.append(Modifier("high ground", swing.has("ground")))
