from rules.bx.swing import Swing, attack_rule
from rules.table.system import Chip, Modifier
from rules.table.table import Table

STEP = 2
ATTACKER = Chip("exhausted", "Exhausted", lasting=True)
TARGET = Chip("target-exhausted", "Target exhausted")


def _tired(swing: Swing, chip: Chip, label: str, value: int) -> list[Modifier]:
    condition = (swing.attacker if chip is ATTACKER else swing.target).condition("exhaustion")
    if swing.has(chip.key):
        return [Modifier(label, value)]
    return [Modifier(label, value, condition.hidden)] if condition else []


@attack_rule(ATTACKER, TARGET)
def exhaustion(t: Table, swing: Swing) -> None:
    weary = _tired(swing, ATTACKER, "exhausted", -STEP)
    swing.to_hit += weary
    swing.damage += weary
    if t.book.on("exhaustion"):
        swing.to_hit += _tired(swing, TARGET, "target exhausted", STEP)
    else:
        swing.defence += _tired(swing, TARGET, "exhausted", -STEP)
