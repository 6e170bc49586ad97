"""The form that plans downtime work: who can, and on which spells."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.bx.camp import downtime
from rules.bx.camp.overview import BxCamp
from rules.bx.characters.sheet import AdventurerSheet, Magic
from rules.bx.tables import spells
from rules.state.bx import Spell
from rules.state.projects import ProjectKind
from rules.table.wording import counted
from rules.visibility.view import View

# Each kind's label, and what to say when it has no spell to offer.
_WORK: dict[ProjectKind, tuple[str, str]] = {
    "copy": ("Copy from a book", "No book that the party has read holds a spell that this one lacks."),
    "research": ("Research", "There is no unknown spell of a level that this caster can cast."),
    "brew": ("Brew a potion of", "No recipe is known. Recipes are found by reading spellbooks."),
    "scribe": ("Scribe a scroll of", "The spellbook is empty."),
}


class ProjectForm(NamedTuple):
    casters: list[tuple[str, str]]
    caster: str
    kinds: list[tuple[str, str]]
    kind: str
    spells: list[tuple[str, str]]
    why_none: str
    unlimited: bool


def project_form(view: View, query: Mapping[str, str]) -> ProjectForm | None:
    """The query holds what is chosen so far. The GM may ask for every spell."""
    books = {row.id: magic for row in view.sides[0].rows if not row.out and (magic := _spellbook(view, row.id))}
    if not books or not isinstance(view.camp, BxCamp):
        return None
    caster = next((each for each in books if each == query.get("who")), next(iter(books)))
    magic, unlimited = books[caster], view.gm and query.get("spells") == "all"
    open_to = _open_to(spells(view.book), magic, view.camp.copyable, unlimited)
    kind = next((each for each in _WORK if each == query.get("work")), None) or max(
        _WORK, key=lambda k: bool(open_to[k])
    )
    recipes = {each.key: each.note for each in magic.recipes if kind == "brew"}

    def label(spell: Spell) -> str:
        days, gold = downtime.terms(view.book, magic.slots, kind, spell)
        return f"{spell.name}: {counted(days, 'day')}, {recipes.get(spell.key) or f'{gold:,} gp'}"

    return ProjectForm(
        [(row.id, row.name) for row in view.sides[0].rows if row.id in books],
        caster,
        [(key, words) for key, (words, _) in _WORK.items()],
        kind,
        [(spell.key, label(spell)) for spell in open_to[kind]],
        _WORK[kind][1],
        unlimited,
    )


def _spellbook(view: View, creature: str) -> Magic | None:
    sheet = view.sheets[creature].numbers if creature in view.cards and creature in view.sheets else None
    magic = sheet.magic if isinstance(sheet, AdventurerSheet) else None
    return magic if magic and magic.spellbook is not None else None


def _open_to(every: list[Spell], magic: Magic, copyable: list[str], unlimited: bool) -> dict[ProjectKind, list[Spell]]:
    known, recipes = ({each.key for each in some or ()} for some in (magic.spellbook, magic.recipes))
    usual = [each for each in every if not each.reverses]
    unknown = [each for each in usual if each.list == "magic_user" and each.key not in known]
    return {
        "copy": [each for each in unknown if unlimited or each.key in copyable],
        "research": [each for each in unknown if unlimited or each.level <= len(magic.slots)],
        "brew": [each for each in every if (unlimited and each in usual) or each.key in recipes],
        "scribe": [each for each in usual if unlimited or each.key in known],
    }
