"""A monster from the labelled fields of its stat block."""

import re
from collections.abc import Mapping

from rules.bx.monsters import hit_dice
from vtt.readers.findings import LONGEST_NAME, LONGEST_NOTES, Monster
from vtt.readers.monsters.attacks import attack_bonuses, read_attacks
from vtt.readers.monsters.fields import Dialect, FieldReader
from vtt.readers.monsters.namesakes import namesake_of
from vtt.readers.monsters.powers import read_powers
from vtt.readers.text import quoted

_LONGEST_FIELD = 500
_ABSENT = re.compile(r"none|nil|n/?a|-*", re.I)
_TITLES = {"ac": "AC", "aac": "Ascending AC", "hd": "HD", "hp": "HP", "thac0": "THAC0", "xp": "XP"}
_READ_FIRST = ("count", "hd")  # other figures are told by them


def monster_from(fields: Mapping[str, str], dialect: Dialect = "") -> Monster:
    """Whatever a field holds beyond its figure is kept in the notes, with a warning if that has figures too."""
    reader = FieldReader(dialect)
    monster, notes = reader.monster, []
    given = {field: " ".join(text.split()) for field, text in fields.items() if text.strip() and field != "notes"}
    given = {field: re.sub(r"^(-?\d+)[.,]00?$", r"\1", text) for field, text in given.items()}  # from a spreadsheet
    name = given.pop("name", "")
    monster.name = name[:LONGEST_NAME] or None
    attacks, damage = given.pop("attacks", ""), given.pop("damage", "")
    monster.attacks, doubts = read_attacks(attacks[:_LONGEST_FIELD], damage[:_LONGEST_FIELD])
    monster.warnings += dict.fromkeys(doubts)
    if doubts or re.search(r"(?i)weapon ?[+-]", attacks + damage):
        notes.append(f"Attacks: {'; '.join(filter(None, (attacks, damage)))}")
    unused = []
    for field, text in sorted(given.items(), key=lambda each: each[0] not in _READ_FIRST):
        title, read = _TITLES.get(field, field.capitalize()), reader.by_field.get(field)
        if _ABSENT.fullmatch(text):
            continue
        rest = read(text[:_LONGEST_FIELD]) if read else text
        if rest is None:
            monster.warnings.append(f"{title} {quoted(text)} was not understood.")
        if rest is None or re.search(r"[^\s.,;]", rest):
            notes.append(f"{title}: {text}")
        if read and rest and re.search(r"\d", rest):
            unused.append(f"{title} {quoted(text)}")
    if unused:
        monster.warnings.append(
            f"These have more figures than are used, and are kept in the notes: {', '.join(unused)}."
        )
    if (bonuses := attack_bonuses(attacks)) and monster.thac0 is None:
        monster.thac0 = min(max(19 - bonuses[0], 0), 29)
    if any(19 - each != monster.thac0 for each in bonuses):
        monster.warnings.append(f"One THAC0 serves for all of {quoted(attacks)}.")
    monster.notes = "\n".join([*notes, fields.get("notes", "").strip()]).strip()
    if len(monster.notes) > LONGEST_NOTES:
        monster.notes = monster.notes[:LONGEST_NOTES]
        monster.warnings.append(f"Its notes are cut at {LONGEST_NOTES:,} characters.")
    _complete(monster, f"{attacks[:_LONGEST_FIELD]}; {damage[:_LONGEST_FIELD]}", given)
    _check(monster, given)
    return monster


def _complete(monster: Monster, attacks: str, given: Mapping[str, str]) -> None:
    """A stat block does not say that a ghoul is undead, or that only silver harms a werewolf."""
    known = namesake_of(monster.name or "", monster.hd or "")
    monster.blows, monster.powers, undead = read_powers(
        monster.attacks, attacks, monster.notes, hit_dice.level(monster.hd or "1"), known.powers if known else ()
    )
    monster.tags = sorted({*(known.tags if known else ()), *["undead"] * undead} - {"wilderness"})
    if known:
        monster.like, monster.alignments = known.key, monster.alignments or list(known.alignments)
        monster.treasure = monster.treasure if "treasure" in given else list(known.treasure)
        monster.lair = monster.lair if "appearing" in given else known.lair or None


def _check(monster: Monster, given: Mapping[str, str]) -> None:
    if all(_ABSENT.fullmatch(given.get(field, "")) for field in ("ac", "aac")):
        monster.warnings.append("No AC is given.")
    if not monster.hd and not monster.hp:
        monster.warnings.append("Neither Hit Dice nor hit points are given.")
    if not monster.like and any(each.name == "Poison" and each.save for each in monster.powers):
        monster.warnings.append("Its poison is read as one that does not kill. Check what it does, and for how long.")
    if isinstance(monster.count, int) and len(monster.hp) not in (0, 1, monster.count):
        monster.warnings.append(f"There are {monster.count} of them, but hit points for {len(monster.hp)}.")
