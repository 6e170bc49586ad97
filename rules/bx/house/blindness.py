from rules.bx.swing import Swing, attack_rule
from rules.state.creature import Creature
from rules.table.system import Chip, Modifier
from rules.table.table import Table

PENALTY = -4
SIGHT = Chip("unseen", "Sight", {0: "Seen", 1: "Unseen, but known to be there", 2: "Unseen and unknown"})


def is_unseen(swing: Swing) -> bool:
    return bool(swing.has("unseen") or swing.attacker.barred_by("see") or swing.target.barred_by("be_seen"))


def is_plainly_unseen(swing: Swing) -> bool:
    causes = (swing.attacker.barred_by("see"), swing.target.barred_by("be_seen"))
    return bool(swing.has("unseen")) or any(cause and not cause.hidden for cause in causes)


@attack_rule(SIGHT, when="blindness")
def blindness(t: Table, swing: Swing) -> None:
    t.require(swing.has("unseen") != 2, "blindness", "There is no attacking a foe who is not known to be there.")
    if is_unseen(swing):
        swing.to_hit.append(Modifier("unseen target", PENALTY, secret=not is_plainly_unseen(swing)))


def check_can_see(t: Table, attacker: Creature) -> None:
    """In the base game, the blind do not attack at all."""
    if not t.book.on("blindness") and (blind := attacker.barred_by("see")):
        t.require(blind.hidden, "attack", f"{attacker.title} is blind, and cannot attack.")
