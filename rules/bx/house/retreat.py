from rules.bx.swing import Swing, attack_rule
from rules.table.system import Modifier
from rules.table.table import Table


@attack_rule()
def retreat(t: Table, swing: Swing) -> None:
    if swing.target.turn.leaving == "retreat":
        # What a monster declared is the GM's secret until it moves.
        secret = not swing.target.is_character and not swing.target.turn.moved
        swing.to_hit.append(Modifier("target retreating", 2, secret))
        swing.shield_counts = False
