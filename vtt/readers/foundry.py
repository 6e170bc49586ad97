"""Monsters, characters and roll tables exported from Foundry VTT, with B/X figures."""

import re

from rules.bx.characters import abilities
from rules.gear.names import meaning
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.library import Row
from vtt.readers.characters import character_from
from vtt.readers.findings import LONGEST_NAME, Character, Findings, Monster, RandomTable
from vtt.readers.foundry_file import Document, RollTable, plain
from vtt.readers.json_file import decode
from vtt.readers.monsters.figures import monster_from
from vtt.readers.tables.coverage import HIGHEST, table_of
from vtt.readers.text import quoted

_MOST_ITEMS = 500
_SAVES = ("death", "wand", "paralysis", "breath", "spell")
_ARMOUR = {"7": "leather", "5": "chainmail", "3": "plate mail"}
_UNARMOURED = 9
# What a weapon may carry, by the save that it names.
_RIDERS = {"death": r"poison|venom", "paralysis": r"paraly|petrif", "spell": r"charm"}


def read_actor(data: bytes) -> Findings:
    actor = decode(data, Document, "Foundry")
    if len(actor.items) > _MOST_ITEMS:
        raise Refusal(f"A Foundry actor may have {_MOST_ITEMS} items.")
    if actor.type == "monster" and actor.get("hp.hd") + actor.get("ac.value"):
        return Findings(monsters=[_monster(actor)])
    if actor.type == "character" and actor.get("scores.str.value"):
        return Findings(characters=[_character(actor)])
    raise Refusal(f"That Foundry {quoted(actor.type)} is not a B/X monster or character.")


def read_roll_table(data: bytes) -> Findings:
    table = decode(data, RollTable, "Foundry")
    if not table.results:
        raise Refusal("That Foundry table has no rows.")
    return Findings(tables=[_table(table)])


def _monster(actor: Document) -> Monster:
    # Weapons of one colour are used together.
    routines: dict[str, list[str]] = {}
    for weapon in actor.owned("weapon"):
        routines.setdefault(weapon.get("pattern"), []).append(_attack(weapon, actor))
    powers = [f"{plain(each.name)}: {each.get('description')}".strip(": ") for each in actor.owned("ability", "spell")]
    powers += [f"{plain(each.name)}: {said}" for each in actor.owned("weapon") if (said := each.get("description"))]
    dungeon, lair = (actor.get(f"details.appearing.{where}").lstrip("0") for where in "dw")
    treasure = re.search(r"Type ([A-V])\b", actor.get("details.treasure.table"))
    hd, hp = actor.get("hp.hd"), actor.get("hp.max")
    fields = {
        "name": plain(actor.name),
        "ac": actor.get("ac.value"),
        "hd": f"{hp}hp" if hd in ("0", "1", "1d1") and hp == "1" else hd,
        "hp": hp,
        "attacks": " or ".join(", ".join(each) for each in sorted(routines.values(), key=len, reverse=True)),
        "thac0": actor.get("thac0.value"),
        "move": actor.get("movement.base"),
        "saves": " ".join(actor.get(f"saves.{save}.value") for save in _SAVES),
        "morale": actor.get("details.morale"),
        "xp": actor.get("details.xp"),
        "appearing": f"{dungeon or lair} ({lair})" if lair else dungeon,
        "treasure": treasure[1] if treasure else actor.get("details.treasure.type"),
        "alignment": actor.get("details.alignment"),
        "notes": "\n".join([actor.get("details.biography"), *powers]),
    }
    monster = monster_from(fields, "exact")
    if re.fullmatch(r"\d", stars := actor.get("details.specialAbilities")):
        monster.stars = int(stars)
    return monster


def _attack(weapon: Document, actor: Document) -> str:
    """A weapon names only its save; the monster's abilities say what the save is against."""
    save = weapon.get("save")
    fitting = [each for each in actor.owned("ability") if save in _RIDERS and re.search(_RIDERS[save], each.name, re.I)]
    riders = [each.name for each in fitting if each.get("save") in (save, "") and "immun" not in each.name.lower()][:1]
    hurt = " + ".join(filter(None, [weapon.get("damage").lstrip("0"), *riders]))
    name = re.sub(r"[^\w' -]|\b(?:or|and)\b", " ", plain(weapon.name))
    return f"{weapon.get('counter.max').lstrip('0') or 1} × {name} ({hurt})"


def _character(actor: Document) -> Character:
    fields = {
        "name": plain(actor.name),
        "class": actor.get("details.class"),
        "level": actor.get("details.level"),
        "hp": "/".join(filter(None, (actor.get("hp.value"), actor.get("hp.max")))),
        "xp": actor.get("details.xp.value"),
        "alignment": actor.get("details.alignment"),
        "notes": "\n".join([actor.get("details.biography"), actor.get("details.notes")]),
        "abilities": ", ".join(plain(each.name) for each in actor.owned("ability")),
    }
    character = character_from(fields | {each: actor.get(f"scores.{each}.value") for each in abilities.ABILITIES})
    character.gear = [_gear(item) for item in actor.owned("weapon", "armor", "item", "container")]
    character.spells = [plain(each.name) for each in actor.owned("spell")]
    # The file's own AC is a placeholder: Foundry works it out from what is worn.
    ac, shields = _UNARMOURED, 0
    for item in actor.owned("armor"):
        if item.get("equipped") and re.fullmatch(r"-?\d\d?", figure := item.get("ac.value")):
            ac, shields = (ac, shields + int(figure)) if item.get("type") == "shield" else (int(figure), shields)
    character.ac = ac - shields - abilities.modifier(character.scores.get("dex", 10))
    return character


def _gear(item: Document) -> str:
    name, count = " ".join(plain(item.name).split()), item.get("quantity.value")
    kind = "shield" if item.get("type") == "shield" else _ARMOUR.get(item.get("ac.value"), "")
    known = meaning(Book("classic"), name).ware
    if kind and not (known and known.kind in ("armour", "shield")):
        name += f" ({kind})"
    packed = item.type in ("weapon", "armor") and not item.get("equipped")
    return f"{count} × " * (count not in ("", "1")) + name + " (packed)" * packed


def _table(table: RollTable) -> RandomTable:
    ose = table.flags.get("ose")
    unranged = not any(any(each.range) for each in table.results)
    is_treasure = (isinstance(ose, dict) and ose.get("treasure")) or (unranged and not table.formula)
    rows, weighed = [], 0
    for result in table.results:
        parts = (plain(part or "") for part in (result.name, result.description or result.text))
        text, weight = " ".join(": ".join(dict.fromkeys(filter(None, parts))).split()), max(1, result.weight or 1)
        if is_treasure:
            rows.append(Row(None, None, text, chance=min(weight, 100)))
            continue
        low, high = (weighed + 1, weighed + weight) if unranged else result.range
        if low is None or high is None or max(abs(low), abs(high)) > HIGHEST:
            raise Refusal(f"The row {quoted(text)} needs a range, of numbers up to {HIGHEST:,}.")
        rows.append(Row(low, high, text))
        weighed += weight
    return table_of(plain(table.name)[:LONGEST_NAME], table.formula or "", rows, plain(table.description or ""))
