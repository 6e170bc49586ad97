"""Hit points typed in by hand."""

import re

from rules.dice.notation import tidy
from rules.health.damage import heal, hurt, set_hp
from rules.refusal import Refusal
from rules.table.command import Command, Id, Name
from rules.table.table import Table
from rules.table.wording import figure

MOST = 9_999


class ChangeHp(Command):
    """Type "-5" or "-1d6" to hurt, "+3" to heal, and "7" or "=-2" to set. A number past the maximum raises it."""

    for_players = True
    creature: Id
    change: Name
    cautious: bool = False  # refuse to raise the maximum

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        if creature.fall and not t.actor.gm:
            raise Refusal("Only the GM changes the hit points of someone who is down.", rule="falling")
        change, was = tidy(self.change), figure(creature.hp)
        if exact := re.fullmatch(r"=\s*(-?\d{1,4})|(\d{1,4})", change):
            hp = int(exact[1] or exact[2])
            most = creature.max_hp
            warning = f"That would raise {creature.title}'s maximum HP from {most} to {hp}."
            t.require(hp <= most or not self.cautious, "falling", warning + " Use Edit sheet." * (not t.actor.gm))
            creature.max_hp = max(most, hp)
            t.note_edit(creature, f"HP {was} → {figure(hp)}" + f", maximum HP {most} → {hp}" * (hp > most))
            set_hp(t, creature, hp)
            return
        if change[:1] not in ("+", "-"):
            raise Refusal("Type -5 for damage, +3 for healing, or a number to set it.")
        roll = t.roll(change[1:], secret=not creature.is_character, own=True, name=f"{creature.title}: HP")
        if not 0 <= roll.total <= MOST:
            raise Refusal(f"Change hit points by at most {MOST:,} at a time.")
        dice = "" if roll.working.isdigit() else f" from {roll.working}"
        if change[0] == "-":
            words = f"{roll.total} damage{dice}, HP {was} → {figure(creature.hp - roll.total)}"
            t.note_edit(creature, words, -roll.total)
            hurt(t, creature, roll.total, "wounds")
        elif creature.is_dead:
            raise Refusal(f"{creature.title} is dead. Type a number above 0 to bring them back.")
        else:
            gained = heal(t, creature, roll.total)
            t.note_edit(creature, f"{gained} healed{dice}, HP {was} → {figure(creature.hp)}", gained)
