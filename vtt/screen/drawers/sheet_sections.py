"""The sections of a character's sheet. All are sent, and static/css/sheet.css shows the one that is chosen."""

from typing import NamedTuple

from rules.bx.characters.sheet import AdventurerSheet
from rules.roll_under.sheet import HeroSheet
from rules.visibility.rows import Row
from vtt.screen.drawers.hero_sheet import shown_hero
from vtt.screen.drawers.pack_lines import shown_pack
from vtt.screen.drawers.registry import Context, Opened
from vtt.screen.drawers.spell_lists import spell_lists


class Section(NamedTuple):
    key: str
    title: str
    icon: str
    template: str


class ToDo(NamedTuple):
    section: str
    words: str


def _bx_to_do(sheet: AdventurerSheet) -> list[ToDo]:
    magic, to_do = sheet.magic, []
    if magic and magic.starting_spells_left:
        to_do.append(ToDo("magic", "Choose a first spell"))
    elif magic and magic.preparable and magic.may_prepare and not magic.prepared:
        to_do.append(ToDo("magic", "Prepare spells"))
    if sheet.language_slots > len(sheet.chosen_languages):
        to_do.append(ToDo("about", "Choose languages"))
    return to_do


def sections_of(opened: Opened, row: Row, *, editable: bool) -> Context:
    view = opened.scene.view
    sheet, folder = view.sheets[row.id], f"games/{view.book.choice('game')}"
    numbers = sheet.numbers
    spells = spell_lists(opened, row.id, row.name, editable=editable)
    hero = shown_hero(opened, row.id, numbers, editable=editable) if isinstance(numbers, HeroSheet) else None
    sections = [
        Section("rolls", "Rolls", "dices", f"{folder}/rolls.html"),
        Section("gear", "Gear", "backpack", "sheet/gear.html"),
        *[Section("magic", "Spells", "sparkles", "games/bx/magic.html")] * bool(spells),
        *[Section("magic", "Talents", "sparkles", "games/three-d6/knacks.html")] * bool(hero),
        *[Section("notes", "Notes", "notebook-pen", "sheet/notes.html")] * (row.id in view.notes),
        Section("about", "About", "user", "sheet/about.html"),
    ]
    asked = opened.request.GET.get("section")
    to_do = _bx_to_do(numbers) if editable and isinstance(numbers, AdventurerSheet) else []
    return {
        "sections": sections,
        "first_section": next((each for each in sections if each.key == asked), sections[0]),
        "to_do": to_do,
        "pack": shown_pack(opened, row.id, sheet.pack, editable=editable),
        "spells": spells,
        "hero": hero,
    }
