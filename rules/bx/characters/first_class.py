"""A normal human who has earned XP takes up a class."""

from rules.bx.characters import abilities
from rules.bx.characters.checks import BxCommand
from rules.bx.characters.creation import open_spellbook, roll_hit_die
from rules.bx.characters.numbers import adventurer
from rules.bx.tables import class_named, classes
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.table.command import Id, Offer
from rules.table.system import Ask
from rules.table.table import Table

RULE = "retainers"


class TakeClass(BxCommand):
    """Make a normal human who has XP an adventurer of level 1."""

    for_players = True
    creature: Id
    character_class: Id

    def check_allowed(self, t: Table) -> None:
        novice, kind = t.controlled(self.creature), class_named(t.book, self.character_class)
        sheet = adventurer(novice)
        if sheet.level or not kind.first_level or novice.is_dead:
            raise Refusal("Only a living normal human takes up an adventuring class.", rule=RULE)
        t.require(sheet.xp, RULE, f"{novice.title} has yet to earn any XP.")
        t.require(not t.game.fight, RULE, "That waits until the fight is over.")
        unmet = abilities.unmet(kind, sheet.abilities)
        t.require(not unmet, "classes", f"{kind.name} needs {unmet}.")

    def run(self, t: Table) -> None:
        novice, kind = t.controlled(self.creature), class_named(t.book, self.character_class)
        sheet = adventurer(novice)
        hp, rolled = roll_hit_die(t, kind, sheet.abilities["con"])
        sheet.character_class, sheet.level, gained = kind.key, kind.first_level, max(0, hp - novice.max_hp)
        open_spellbook(t.book, sheet)
        working = [rolled, f"Maximum HP {novice.max_hp} → {novice.max_hp + gained}"]
        novice.max_hp, novice.hp = novice.max_hp + gained, novice.hp + gained * (not novice.fall)
        t.say(f"{novice.title} takes up a class: {kind.name}.", rule=RULE, about=novice, working=working, story=True)


def asks(book: Book, creature: Creature) -> list[Ask]:
    sheet = creature.sheet
    if not isinstance(sheet, Adventurer) or sheet.level or not sheet.xp or creature.fall:
        return []
    open_to = (it for it in classes(book).values() if it.first_level and not abilities.unmet(it, sheet.abilities))
    offers = [Offer(each.name, TakeClass(creature.id, each.key)) for each in open_to]
    title, text = f"{creature.title} takes up a class", "A normal human who has earned XP chooses one."
    return [Ask(f"class-{creature.id}", title, text, RULE, offers, [])]
