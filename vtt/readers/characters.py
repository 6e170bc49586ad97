"""A B/X character from labelled fields."""

import re
from collections.abc import Mapping

from rules.bx.characters.abilities import ABILITIES
from rules.gear.lists import split_list
from rules.state.book import Book
from rules.state.bx import Alignment
from vtt.readers.findings import LONGEST_NAME, LONGEST_NOTES, Character
from vtt.readers.numbers import whole
from vtt.readers.text import quoted

_ALIGNMENTS: dict[str, Alignment] = {"l": "lawful", "n": "neutral", "c": "chaotic"}


def character_from(fields: Mapping[str, str]) -> Character:
    """Fields that a sheet has no place for go into the notes."""
    given = {field: text.strip() for field, text in fields.items() if text.strip()}
    character = Character(name=given.pop("name", "")[:LONGEST_NAME], character_class=given.pop("class", "")[:80])

    def number(field: str, low: int, high: int, *, needed: bool = False) -> int | None:
        text, title = given.get(field, ""), field.upper() if len(field) < 4 else field
        value, rest = whole(text)
        if value is not None and low <= value <= high and re.fullmatch(r" ?(?:gp|\([+-]?\d\)|\[\d+\])?", rest):
            del given[field]
            return value
        if text:
            character.warnings.append(f"{quoted(text)} is no {title}: give a number from {low} to {high:,}.")
        elif needed:
            character.warnings.append(f"No {title} is given.")
        return None

    if hurt := re.fullmatch(r"(\d{1,4}) ?/ ?(\d{1,4})", given.get("hp", "")):
        given["hp"], character.wounds = hurt[2], max(0, int(hurt[2]) - int(hurt[1]))
    character.level, character.hp = number("level", 0, 36, needed=True), number("hp", 1, 9_999, needed=True)
    character.xp, character.gold = number("xp", 0, 10**8), number("gold", 0, 10**8)
    character.scores = {each: score for each in ABILITIES if (score := number(each, 3, 18, needed=True))}
    if re.fullmatch(r"-?\d\d?", given.get("ac", "")):
        character.ac = int(given.pop("ac"))
    if re.fullmatch(r"(?i)[lnc]|law(?:ful)?|neutral(?:ity)?|chao(?:s|tic)", given.get("alignment", "n")):
        character.alignment = _ALIGNMENTS[given.pop("alignment", "n")[0].lower()]
    else:
        character.warnings.append(f"The alignment {quoted(given['alignment'])} is taken as neutral.")
    character.gear = split_list(Book("classic"), given.pop("gear", ""))
    character.spells = _listed(given.pop("spells", ""))
    notes = [given.pop("notes", ""), *(f"{field.capitalize()}: {text}" for field, text in given.items())]
    character.notes = "\n".join(notes).strip()
    if len(character.notes) > LONGEST_NOTES:
        character.notes = character.notes[:LONGEST_NOTES]
        character.warnings.append(f"The notes are cut at {LONGEST_NOTES:,} characters.")
    return character


def _listed(text: str) -> list[str]:
    separator = r"\n" if "\n" in text else ";" if ";" in text else r",(?!\d{3}|[^(),]{0,40}\))"
    return [" ".join(each.split()).strip(";") for each in re.split(separator, text) if each.strip("; \t")]
