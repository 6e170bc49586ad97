"""Changing a sheet by hand."""

from typing import Annotated

from msgspec import Meta

from rules.bx.characters.checks import BxCommand
from rules.bx.characters.creation import Level, Scores, check_level
from rules.bx.characters.numbers import OVERRIDABLE, adventurer, character_class
from rules.bx.magic.spellbook import fit_slots
from rules.bx.tables import class_named
from rules.party.characters import EditCharacter
from rules.refusal import Refusal
from rules.state.bx import Alignment
from rules.table.command import Amount, HitPoints, Id, Name
from rules.table.table import Table


class EditSheet(BxCommand):
    """Change a character's name, maximum HP, class, level, XP, alignment or ability scores."""

    for_players = True
    creature: Id
    character_class: Id | None = None
    level: Level | None = None
    xp: Amount | None = None
    alignment: Alignment | None = None
    scores: Scores = {}
    name: Name | None = None
    max_hp: HitPoints | None = None

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet, changes = adventurer(creature), []
        if self.character_class and self.character_class != sheet.character_class:
            kind = class_named(t.book, self.character_class)
            changes.append(f"class {character_class(t.book, sheet).name} → {kind.name}")
            sheet.character_class = kind.key
            sheet.level = min(max(sheet.level, kind.first_level), kind.last_level)
        if self.level is not None and self.level != sheet.level:
            check_level(character_class(t.book, sheet), self.level)
            changes.append(f"level {sheet.level} → {self.level}")
            sheet.level = self.level
        if self.xp is not None and self.xp != sheet.xp:
            changes.append(f"XP {sheet.xp:,} → {self.xp:,}")
            sheet.xp = self.xp
        if self.alignment and self.alignment != sheet.alignment:
            changes.append(f"alignment {sheet.alignment} → {self.alignment}")
            sheet.alignment = self.alignment
        for ability, score in self.scores.items():
            if score != sheet.abilities[ability]:
                changes.append(f"{ability.upper()} {sheet.abilities[ability]} → {score}")
                sheet.abilities[ability] = score
        if changes:
            fit_slots(t.book, sheet)
            t.note_edit(creature, ", ".join(changes))
        EditCharacter(self.creature, self.name, self.max_hp).run(t)


class Override(BxCommand):
    """Write over a derived number, or with no `value`, go back to the book. AC is descending."""

    for_players = True
    creature: Id
    number: Id
    value: Annotated[int, Meta(ge=-99, le=99_999)] | None = None
    ascending: bool = False  # `value` is an ascending AC or an attack bonus

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet, name = adventurer(creature), self.number.replace("_", " ")
        name = name.upper() if name in ("ac", "thac0") else name
        if self.number not in OVERRIDABLE:
            raise Refusal(f"These can be overridden: {', '.join(OVERRIDABLE)}.")
        if self.value is None:
            if sheet.overrides.pop(self.number, None) is not None:
                t.note_edit(creature, f"{name} is by the book again")
        elif self.value < 0 and self.number not in ("ac", "thac0"):
            raise Refusal("That number cannot be negative.")
        else:
            flipped = self.ascending and self.number in ("ac", "thac0")
            sheet.overrides[self.number] = 19 - self.value if flipped else self.value
            t.note_edit(creature, f"{name} written in as {self.value}")
