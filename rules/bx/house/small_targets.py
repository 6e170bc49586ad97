from rules.bx.characters.numbers import character_class
from rules.bx.monsters import hit_dice
from rules.bx.swing import Swing, attack_rule
from rules.state.bx import Adventurer, StatBlock
from rules.table.system import Modifier
from rules.table.table import Table

# Stat blocks give no size, so Hit Dice stand in for it.
LARGE_FROM_HIT_DICE = 4


@attack_rule()
def small_against_large(t: Table, swing: Swing) -> None:
    foe, sheet = swing.attacker.sheet, swing.target.sheet
    if isinstance(foe, StatBlock) and isinstance(sheet, Adventurer):
        large = hit_dice.level(foe.hd) >= LARGE_FROM_HIT_DICE and "person" not in foe.tags
        swing.defence.append(
            Modifier("against a large foe", large * character_class(t.book, sheet).defence_against_large)
        )
