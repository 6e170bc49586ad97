from rules.bx.characters.numbers import character_class
from rules.bx.swing import Swing, attack_rule
from rules.state.bx import Adventurer
from rules.table.system import Modifier
from rules.table.table import Table

USUAL = 2


@attack_rule(when="defensive")
def defensive(t: Table, swing: Swing) -> None:
    if swing.target.turn.defensive:
        sheet = swing.target.sheet
        steps = character_class(t.book, sheet).defensive if isinstance(sheet, Adventurer) else USUAL
        swing.defence.append(Modifier("fighting defensively", steps))
