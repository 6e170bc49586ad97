"""Spells known and spells prepared."""

from collections import Counter

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.numbers import adventurer, character_class
from rules.bx.tables import spell_named, spells
from rules.gear.names import is_spelling_of
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer, Learned, Prepared, Spell
from rules.state.creature import Creature
from rules.table.command import Id, Ids, Words
from rules.table.table import Table
from rules.table.wording import counted, listed

RULE = "spellcasting"
READ_MAGIC = "m_read_magic"


def is_arcane(book: Book, sheet: Adventurer) -> bool:
    return character_class(book, sheet).spell_list == "magic_user"


def spell_called(book: Book, name: str, divine: bool) -> str:
    namesakes = [each for each in spells(book) if is_spelling_of(name, each.name)]
    return min(namesakes, key=lambda each: (each.list == "cleric") != divine).key if namesakes else ""


def slots(book: Book, sheet: Adventurer) -> tuple[int, ...]:
    kind = character_class(book, sheet)
    return kind.at(sheet.level).slots if kind.spell_list else ()


def preparable(book: Book, sheet: Adventurer) -> list[Spell]:
    """A cleric's whole list, turned either way as it is cast; or what is in the book, prepared one way."""
    kind, top = character_class(book, sheet).spell_list, len(slots(book, sheet))
    if not top:
        return []
    listed_for_class = [spell for spell in spells(book) if spell.list == kind and spell.level <= top]
    if not is_arcane(book, sheet):
        return [spell for spell in listed_for_class if not spell.reverses]
    known = {each.spell for each in sheet.spellbook}
    return [spell for spell in listed_for_class if (spell.reverses or spell.key) in known]


def castable(book: Book, sheet: Adventurer) -> list[Spell]:
    ready = [spell_named(book, key) for key in dict.fromkeys(each.spell for each in sheet.prepared if not each.spent)]
    if not ready or is_arcane(book, sheet):
        return ready
    keys = {spell.key for spell in ready}
    return ready + [spell for spell in spells(book) if spell.reverses in keys]


def spend(book: Book, sheet: Adventurer, spell: Spell) -> bool:
    forms = (spell.key,) if is_arcane(book, sheet) else (spell.key, spell.reverses)
    for slot in sheet.prepared:
        if slot.spell in forms and not slot.spent:
            slot.spent, sheet.may_prepare = True, False
            return True
    return False


def fit_slots(book: Book, sheet: Adventurer) -> None:
    """Forget what no longer has a slot."""
    room, kept = dict(enumerate(slots(book, sheet), 1)), []
    for slot in sheet.prepared:
        spell = spell_named(book, slot.spell)
        if room.get(spell.level) and spell.list == character_class(book, sheet).spell_list:
            room[spell.level] -= 1
            kept.append(slot)
    sheet.prepared = kept


def starting_spells_left(book: Book, sheet: Adventurer) -> int:
    """An arcane caster starts with as many spells as slots, besides any that came free."""
    chosen = sum(each.source != "free" for each in sheet.spellbook)
    return max(0, sum(slots(book, sheet)) - chosen) if is_arcane(book, sheet) and sheet.level == 1 else 0


def refresh(sheet: Adventurer) -> None:
    sheet.may_prepare = True
    for slot in sheet.prepared:
        slot.spent = False


class PrepareSpells(BxCommand):
    """Choose the day's spells: after a night's sleep, until the first is cast."""

    for_players = True
    creature: Id
    spells: Ids

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = adventurer(creature)
        t.require(sheet.may_prepare, RULE, "Spells are prepared once a day, after a night's sleep.")
        t.require(not t.game.fight or not sheet.prepared, RULE, "There is no time to prepare spells in a fight.")

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = adventurer(creature)
        chosen, open_to = [spell_named(t.book, key) for key in self.spells if key], preparable(t.book, sheet)
        for spell in chosen:
            t.require(spell in open_to, RULE, f"{creature.title} cannot prepare {spell.name}.")
        room = dict(enumerate(slots(t.book, sheet), 1))
        for level, wanted in Counter(spell.level for spell in chosen).items():
            most = room.get(level, 0)
            t.require(wanted <= most, RULE, f"{creature.title} has {counted(most, 'slot')} of level {level}.")
        sheet.prepared = [Prepared(spell.key) for spell in chosen]
        t.note_edit(creature, f"prepared {listed(spell.name for spell in chosen) or 'no spells'}")


class LearnSpell(BxCommand):
    """Write a `spell`, or several `spells`, into a spellbook, with where they came from and what is owed for each."""

    for_players = True
    creature: Id
    spell: Id = ""
    source: Words = ""
    debt: Words = ""
    spells: Ids = []

    def run(self, t: Table) -> None:
        creature, keys = t.controlled(self.creature), [key for key in (self.spell, *self.spells) if key]
        if not keys:
            raise Refusal("Choose a spell to learn.")
        for key in dict.fromkeys(keys):
            self.learn(t, creature, spell_named(t.book, key))

    def learn(self, t: Table, creature: Creature, spell: Spell) -> None:
        sheet = adventurer(creature)
        if not is_arcane(t.book, sheet) or spell.list != "magic_user" or spell.reverses:
            raise Refusal("A spellbook holds an arcane caster's spells, in their usual form.", rule=RULE)
        if any(each.spell == spell.key for each in sheet.spellbook):
            raise Refusal(f"{spell.name} is in the book already.")
        starting = starting_spells_left(t.book, sheet) > 0
        if starting:
            t.require(spell.level == 1, RULE, "A first spell is of level 1.")
        elif t.book.on("spellbook"):
            t.require(self.source, "spellbook", "A new spell is found or taught. Say where it came from.")
        sheet.spellbook.append(Learned(spell.key, self.source, self.debt))
        if starting and not sheet.prepared:
            sheet.prepared = [Prepared(spell.key)]
        t.note_edit(creature, f"learned {spell.name}" + (f", from {self.source}" if self.source else ""))


class ForgetSpell(BxCommand):
    """Strike a spell from a spellbook."""

    for_players = True
    creature: Id
    spell: Id

    def run(self, t: Table) -> None:
        creature, spell = t.controlled(self.creature), spell_named(t.book, self.spell)
        sheet = adventurer(creature)
        if all(each.spell != spell.key for each in sheet.spellbook):
            raise Refusal(f"{spell.name} is not in the book.")
        sheet.spellbook = [each for each in sheet.spellbook if each.spell != spell.key]
        sheet.prepared = [each for each in sheet.prepared if each.spell != spell.key]
        t.note_edit(creature, f"struck {spell.name} from the spellbook")
