"""Actions other than attacks: rescue, spells, and anything else."""

from rules.clock.care import begin_care
from rules.combat.attacks import check_sight
from rules.combat.rounds import current_fight
from rules.combat.turns import check_able, check_action, check_can, spend_action
from rules.effects.outlines import Aim
from rules.health.coma import needs_care
from rules.health.conditions import end_on
from rules.health.damage import needs_rescue, rescue
from rules.refusal import Refusal
from rules.table.command import Command, Id, Ids, Words
from rules.table.table import Table


class Rescue(Command):
    """First aid for someone who is bleeding, dying, stabilised or in a coma. It takes the helper's action."""

    for_players = True
    helper: Id
    victim: Id

    def check_allowed(self, t: Table) -> None:
        helper, victim = t.controlled(self.helper), t.creature(self.victim)
        if not (victim.is_stabilised or needs_care(victim) or needs_rescue(t, victim)):
            raise Refusal(f"First aid cannot help {victim.title} now.", rule="rescue")
        t.require(helper is not victim, "rescue", "A rescue takes another character.")
        check_able(t, helper)
        check_action(t, helper)

    def run(self, t: Table) -> None:
        helper, victim = t.controlled(self.helper), t.creature(self.victim)
        stabilised = victim.is_stabilised
        spend_action(t, helper, "aid")
        if needs_care(victim):
            begin_care(t, victim)
            return
        check = t.system.aid(t, helper)
        name = "Someone unseen" if helper.hidden else helper.title
        if not check.passed:
            t.say(f"{name}'s first aid fails {victim.title}.", kind="miss", rule="rescue", about=victim, check=check)
            return
        if stabilised:
            victim.fall = None
        else:
            rescue(t, victim)
        text = f"{name} treats {victim.title}." if stabilised else f"{name} rescues {victim.title}, at 1 HP."
        t.say(text, kind="heal", rule="rescue", about=victim, check=check, story=True)


class Cast(Command):
    """Cast a spell. In a contested round a character must have declared it.

    `use` names one of its uses, and `choice` the door, weapon, form, place or spot that it asks for.
    `aim` is a cell of the shown map. An area that is aimed there falls on whoever is in it, as well as on `targets`.
    """

    for_players = True
    creature: Id
    spell: Id
    targets: Ids = []
    use: Id = ""
    choice: Words = ""
    aim: Aim = None

    def check_allowed(self, t: Table) -> None:
        caster, fight = t.controlled(self.creature), t.game.fight
        check_able(t, caster)
        check_can(t, caster, "cast")
        if fight:
            turn = caster.turn
            t.require(not turn.spell_lost, "spellcasting", f"{caster.title}'s spell was spoiled this round.")
            if caster.is_character and fight.had_declarations:
                t.require(turn.spell == self.spell, "round", "A spell is declared before initiative.")
            if t.book.choice("order") == "phases":
                t.require(not turn.moved, "spellcasting", "Casting takes the whole round, with no move.")
        check_action(t, caster, "spells")
        t.system.check_spell(t, caster, self.spell)

    def run(self, t: Table) -> None:
        caster = t.controlled(self.creature)
        spend_action(t, caster, "cast")
        targets = t.creatures(self.targets)
        check_sight(t, caster, (each for each in targets if each.side != caster.side))
        end_on(t, caster, "cast")
        t.system.cast(t, caster, self.spell, targets, self.use, self.choice, self.aim)


class Act(Command):
    """Spend the action on anything that has no button."""

    for_players = True
    creature: Id
    what: Words = ""

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        current_fight(t)
        check_able(t, creature, even_if_down=True)
        check_action(t, creature)

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        spend_action(t, creature, "other")
        text = f"{creature.title} acts: {self.what}" if self.what else f"{creature.title} holds back."
        t.say(text, rule="move-and-act", about=creature)
