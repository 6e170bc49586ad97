from rules.bx.characters.numbers import may_use
from rules.bx.swing import Swing, attack_rule
from rules.gear.wares import ware_of
from rules.state.creature import Creature
from rules.table.system import Weapon
from rules.table.table import Table

NORMAL_HUMAN_THAC0 = 20


def _is_untrained(t: Table, swing: Swing) -> bool:
    return swing.ware is not None and not may_use(t.book, swing.attacker, swing.ware)


@attack_rule(when="non-proficiency")
def non_proficiency(t: Table, swing: Swing) -> None:
    if _is_untrained(t, swing):
        swing.thac0 = NORMAL_HUMAN_THAC0
        swing.notes.append("Untrained with it, so attacks as a Normal Human")


def check_trained(t: Table, attacker: Creature, weapon: Weapon) -> None:
    """In the base game, a class uses its own weapons only."""
    if not t.book.on("non-proficiency"):
        used = [item for item in attacker.pack.items if any(blow.item == item.id for blow in weapon.blows)]
        trained = all(may_use(t.book, attacker, ware_of(t.book, item)) for item in used)
        t.require(trained, "classes", f"{attacker.title}'s class may not use that weapon.")
