from rules.bx.swing import Swing, attack_rule
from rules.table.system import Chip, Modifier
from rules.table.table import Table

MOUNTED = Chip("mounted", "Mounted", missile=False, lasting=True)
OUT_OF_REACH = Chip("towering", "Foe mounted or huge", missile=False)


@attack_rule(MOUNTED, OUT_OF_REACH, when="mounted")
def mounted(t: Table, swing: Swing) -> None:
    if swing.has("mounted") and not swing.has("towering") and not swing.weapon_is("small", "short"):
        swing.to_hit.append(Modifier("mounted", 1))
