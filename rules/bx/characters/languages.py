"""Languages and literacy."""

from rules.bx.characters import abilities
from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer, character_class
from rules.effects.lasting import granted
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.table.command import Id, Ids
from rules.table.table import Table
from rules.table.wording import counted, listed

RULE = "languages"
LITERACY = "Literacy"
# fmt: off
ORDINARY = (
    "Bugbear", "Doppelgänger", "Dragon", "Dwarvish", "Elvish", "Gargoyle", "Gnoll", "Gnomish", "Goblin", "Halfling",
    "Harpy", "Hobgoblin", "Kobold", "Lizard man", "Medusa", "Minotaur", "Ogre", "Orcish", "Pixie", "Human dialect",
)
# fmt: on
PLANAR = ("Aerial", "Angelic", "Aquan", "Demonic", "Infernal", "Primordial", "Pyrean", "Terran")
PLANAR_FROM_INT, LITERATE_FROM_INT, BASIC_READING_FROM_INT = 13, 9, 6


def native(book: Book, sheet: Adventurer) -> list[str]:
    """Under the literacy rule, reading takes the slot that the alignment language had."""
    tongues = list(character_class(book, sheet).languages)
    if not book.on("literacy"):
        return [*tongues, sheet.alignment.capitalize()]
    return [*tongues, LITERACY] if sheet.abilities["int"] >= LITERATE_FROM_INT else tongues


def known(book: Book, sheet: Adventurer) -> list[str]:
    return list(dict.fromkeys([*native(book, sheet), *sheet.languages]))


def can_read(book: Book, sheet: Adventurer) -> bool:
    return LITERACY in known(book, sheet) if book.on("literacy") else sheet.abilities["int"] >= BASIC_READING_FROM_INT


def understands(book: Book, creature: Creature, language: str, *, written: bool) -> bool:
    sheet = adventurer(creature)
    if written and "read_languages" in granted(book, creature):
        return True
    if not written and f"speak_{language.lower()}" in granted(book, creature):
        return True
    return language.lower() in map(str.lower, known(book, sheet)) and (not written or can_read(book, sheet))


def open_to(book: Book, sheet: Adventurer) -> list[str]:
    planar = PLANAR if book.on("planar-languages") and sheet.abilities["int"] >= PLANAR_FROM_INT else ()
    literacy = (LITERACY,) if book.on("literacy") else ()
    return [each for each in (*literacy, *ORDINARY, *planar) if each not in native(book, sheet)]


class ChooseLanguages(BxCommand):
    """Set the languages that high INT gives. A planar one needs the GM's leave."""

    for_players = True
    creature: Id
    languages: Ids

    def chosen(self, book: Book, sheet: Adventurer) -> list[str]:
        return [each for each in dict.fromkeys(self.languages) if each and each not in native(book, sheet)]

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = adventurer(creature)
        chosen = self.chosen(t.book, sheet)
        room = abilities.extra_languages(sheet.abilities["int"])
        # What the GM has granted beyond that may be kept.
        fits = len(chosen) <= room or set(chosen) <= set(sheet.languages)
        t.require(fits, RULE, f"INT {sheet.abilities['int']} gives {counted(room, 'more language')}.")
        for language in chosen:
            if language not in sheet.languages:
                t.require(language in open_to(t.book, sheet), RULE, f"{language} is not open to {creature.title}.")
                t.require(language not in PLANAR or t.actor.gm, RULE, f"{language} needs the GM's leave: ask them.")

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = adventurer(creature)
        sheet.languages = self.chosen(t.book, sheet)
        t.note_edit(creature, f"speaks {listed(known(t.book, sheet))}")
