"""The drawers of the B/X game."""

from rules.bx.characters import abilities, numbers
from rules.bx.prep.homebrew import level_lines
from rules.bx.tables import classes, spells
from rules.gear.wares import wares
from rules.state.bx import Spell
from rules.state.items import Ware
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import subject_row


@drawer("new", game="bx")
def new(opened: Opened) -> Context:
    view = opened.scene.view
    scores = dict(zip(abilities.ABILITIES, view.rolled.scores, strict=True)) if view.rolled else None
    arranged = "arranged" in view.book.choice("abilities")
    unmet = {
        key: abilities.unmet(each, scores) if scores and not arranged else ""
        for key, each in classes(view.book).items()
    }
    return {
        "classes": classes(view.book),
        "abilities": abilities.ABILITIES,
        "scores": scores,
        "arranged": arranged,
        "unmet": unmet,
    }


@drawer("edit", game="bx")
def edit(opened: Opened) -> Context:
    view, row = opened.scene.view, subject_row(opened, played=True)
    return {"row": row, "sheet": view.sheets[row.id], "classes": classes(view.book)}


@drawer("homebrew", gm_only=True, game="bx")
def homebrew(opened: Opened) -> Context:
    """The subject is "class", "weapon" or "spell", with ".key" to edit one or "~key" to start from one."""
    book = opened.scene.view.book
    kind, _, key = opened.subject.replace("~", ".~").partition(".")
    weapons = {each.key: each for each in wares(book) if each.kind == "weapon"}
    known_spells = {each.key: each for each in spells(book)}
    character_class = classes(book).get(key.lstrip("~")) or classes(book)["fighter"]
    return {
        "kind": kind,
        "key": "" if key.startswith("~") else key,
        "classes": classes(book),
        "weapons": weapons,
        "spells": known_spells,
        "calling": character_class,
        "levels": level_lines(character_class),
        "armour": [each for each in wares(book) if each.kind in ("armour", "shield")],
        "weapon": weapons.get(key) or Ware(key="", name="", kind="weapon", damage="1d6", qualities=("melee",)),
        "spell": known_spells.get(key.lstrip("~")) or Spell(key="", name="", list="magic_user", level=1),
        "abilities": abilities.ABILITIES,
        "saves": numbers.SAVES,
    }
