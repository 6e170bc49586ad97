"""What is said before initiative is rolled."""

from rules.combat.rounds import current_fight
from rules.combat.turns import check_able
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.creature import Leaving, Turn
from rules.table.command import Command, Id
from rules.table.system import Profile
from rules.table.table import Table
from rules.table.wording import listed


def declared(turn: Turn, profile: Profile) -> list[str]:
    if not (turn.spell or turn.defensive or turn.leaving):
        return []
    spell = next((each.name for each in profile.spells if each.key == turn.spell), "a spell")
    parts = {
        f"casting {spell}": turn.spell and not turn.spell_lost and not turn.action,
        "fighting defensively": turn.defensive,
        "withdrawing": turn.leaving == "withdraw",
        "retreating": turn.leaving == "retreat",
    }
    return [words for words, said in parts.items() if said]


class Declare(Command):
    """Declare a spell, leaving melee or fighting defensively. It replaces any earlier declaration."""

    for_players = True
    creature: Id
    spell: Id = ""
    leaving: Leaving = ""
    defensive: bool = False

    def check_allowed(self, t: Table) -> None:
        creature, fight = t.controlled(self.creature), current_fight(t)
        t.require(fight.phase == "declare", "round", "Declarations lock when initiative is rolled.")
        check_able(t, creature, even_if_down=not self.spell and not self.defensive)
        if self.spell and creature.is_character and all(each.key != self.spell for each in t.profile(creature).spells):
            raise Refusal(f"{creature.title} has no such spell ready.", rule="spellcasting")
        if self.defensive:
            t.require(t.book.on("defensive"), "defensive", "This campaign does not use defensive fighting.")
            t.require(not self.spell, "defensive", "Fighting defensively takes the whole round: no spell.")
            t.require(self.leaving != "retreat", "defensive", "It combines with a withdrawal, not a retreat.")
        t.require(not creature.turn.spell_lost, "spellcasting", "The declared spell is already lost.")
        if self.spell and creature.is_character:
            t.system.check_spell(t, creature, self.spell)

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        creature.turn.spell, creature.turn.leaving, creature.turn.defensive = self.spell, self.leaving, self.defensive
        words = listed(declared(creature.turn, t.profile(creature))) or "nothing"
        to = EVERYONE if creature.is_character else GM_ONLY
        rule = "defensive" if self.defensive else "round"
        t.say(f"{creature.title} declares {words}.", rule=rule, about=creature, to=to)
