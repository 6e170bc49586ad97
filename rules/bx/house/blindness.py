from rules.bx.swing import Swing, attack_rule
from rules.effects.seeing import sight_bar
from rules.state.creature import Creature
from rules.table.system import Chip, Modifier
from rules.table.table import Table

PENALTY = -4
SIGHT = Chip("unseen", "Sight", {0: "Seen", 1: "Unseen, but known to be there", 2: "Unseen and unknown"})


def is_unseen(swing: Swing) -> bool:
    return bool(swing.has("unseen") or swing.effects.unseen)


def is_plainly_unseen(swing: Swing) -> bool:
    return bool(swing.has("unseen") or (swing.effects.unseen and not swing.effects.unseen.hidden))


@attack_rule(SIGHT, when="blindness")
def blindness(t: Table, swing: Swing) -> None:
    t.require(swing.has("unseen") != 2, "blindness", "There is no attacking a foe who is not known to be there.")
    if is_unseen(swing):
        swing.to_hit.append(Modifier("unseen target", PENALTY, secret=not is_plainly_unseen(swing)))


def check_can_see(t: Table, attacker: Creature) -> None:
    """In the base game, the blind do not attack at all."""
    if not t.book.on("blindness") and (blind := sight_bar(t, attacker)):
        t.require(blind.hidden, "attack", f"{attacker.title} is blind, and cannot attack.")
