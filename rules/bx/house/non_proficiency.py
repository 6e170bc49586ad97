from rules.bx.characters.numbers import may_use
from rules.bx.swing import Swing, attack_rule
from rules.table.table import Table

NORMAL_HUMAN_THAC0 = 20


def _is_untrained(t: Table, swing: Swing) -> bool:
    return swing.ware is not None and not may_use(t.book, swing.attacker, swing.ware)


@attack_rule(when="non-proficiency")
def non_proficiency(t: Table, swing: Swing) -> None:
    if _is_untrained(t, swing):
        swing.thac0 = NORMAL_HUMAN_THAC0
        swing.notes.append("Untrained with it, so attacks as a Normal Human")


@attack_rule(unless="non-proficiency")
def class_weapons_only(t: Table, swing: Swing) -> None:
    t.require(not _is_untrained(t, swing), "classes", f"{swing.attacker.title}'s class may not use that weapon.")
