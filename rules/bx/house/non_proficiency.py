from rules.bx.characters.numbers import may_use
from rules.bx.swing import Swing, attack_rule
from rules.gear.enchantments import item_powers
from rules.gear.wares import ware_of
from rules.state.creature import Creature
from rules.state.effects import Might
from rules.state.items import Item
from rules.table.system import Weapon
from rules.table.table import Table

NORMAL_HUMAN_THAC0 = 20


def _is_trained(t: Table, attacker: Creature, item: Item) -> bool:
    """Anyone can fight with a wizard's staff, once it is known for one."""
    powers = item_powers(t.book, item) if item.truth and item.truth.identified else ()
    suits_all = any(isinstance(effect, Might) and effect.trained for power in powers for effect in power.effects)
    return suits_all or may_use(t.book, attacker, ware_of(t.book, item))


@attack_rule(when="non-proficiency")
def non_proficiency(t: Table, swing: Swing) -> None:
    if swing.effects.item and not _is_trained(t, swing.attacker, swing.effects.item):
        swing.thac0 = NORMAL_HUMAN_THAC0
        swing.notes.append("Untrained with it, so attacks as a Normal Human")


def check_trained(t: Table, attacker: Creature, weapon: Weapon) -> None:
    """In the base game, a class uses its own weapons only."""
    if not t.book.on("non-proficiency"):
        used = [item for item in attacker.pack.items if any(blow.item == item.id for blow in weapon.blows)]
        trained = all(_is_trained(t, attacker, item) for item in used)
        t.require(trained, "classes", f"{attacker.title}'s class may not use that weapon.")
