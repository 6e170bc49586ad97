"""The drawers in which the GM writes conditions, and the powers of a creature at the table."""

from dataclasses import replace
from typing import get_args

from django.http import Http404

from rules.bx.characters.sheet import MonsterSheet
from rules.effects.catalogue import condition_kinds
from rules.effects.kinds.condition import ENDINGS
from rules.roll_under.sheet import FoeSheet, HeroSheet
from rules.state.afflictions import ConditionKind
from rules.state.effects import Faculty
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import subject_row


@drawer("conditions", gm_only=True)
def conditions(opened: Opened) -> Context:
    """The subject is nothing, a key to edit, "new", or "new~key" to start from a copy."""
    known = condition_kinds(opened.scene.view.book)
    key, _, like = opened.subject.partition("~")
    if key not in ("", "new", *known) or (like and like not in known):
        raise Http404
    return {
        "known": sorted(known.items(), key=lambda each: each[1].name.casefold()),
        "key": key if key in known else "",
        "like": like,
        "condition": known.get(like or key) or ConditionKind(name=""),
        "faculties": [(each, each.replace("_", " ").capitalize()) for each in get_args(Faculty)],
        "endings": ENDINGS,
    }


@drawer("powers", gm_only=True)
def powers(opened: Opened) -> Context:
    """The subject is a creature, with ".id" for one of a hero's traits, manoeuvres and spells."""
    creature, _, chosen = opened.subject.partition(".")
    row = subject_row(replace(opened, subject=creature))
    numbers = opened.scene.view.sheets[row.id].numbers
    knacks = numbers.knacks if isinstance(numbers, HeroSheet) else None
    knack = next((each for each in knacks or () if each.id == chosen), None)
    if isinstance(numbers, MonsterSheet | FoeSheet) and not chosen:
        return {"row": row, "knacks": None, "knack": None, "owner": "monster", "powers": numbers.stats.powers}
    if knacks is None or (chosen and not knack):
        raise Http404
    return {"row": row, "knacks": knacks, "knack": knack, "owner": knack and knack.kind.rpartition("_")[2]}
