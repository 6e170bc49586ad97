"""Monsters at the table, in the library and in encounters, from words on their attacks to powers.

It reads today's bestiary, so that a stored troll regenerates. Before a later format changes what a power looks like,
this step needs a copy of the powers as they are in format 2.
"""

import msgspec
from msgspec.structs import replace

from rules.bx.monsters import written_powers
from rules.bx.monsters.written_powers import WrittenAttack
from rules.state.bx import NaturalAttack
from rules.state.effects import Envenom, Impose, Power
from vtt.formats.format_2_bestiary import printed_by_name, stored_monsters
from vtt.formats.upgrade import Json, SavedGame, encode

_LESSER_POISONS = {"sick": "Sick", "dance": "Dancing"}
# What format 1's bestiary wrote as an attack, or on one, and its powers now play under other names.
_NOW_POWERS = (*written_powers.NEEDS_NO_ROLL, "heat aura", "cold aura", "spores", "spray", "squeeze")
_NOW_PLAYED = ("1d10 heat", "1d10 hull damage", "2 hull damage", "6d6 hull damage", "rusting")


def _written(attack: Json, printed: bool) -> WrittenAttack:
    words = [word.replace("_", " ") for word in attack.get("effects", ())]
    rolled = NaturalAttack(attack["name"], attack.get("damage", ""), attack.get("times", 1))
    return WrittenAttack(rolled, [word for word in words if not (printed and word in _NOW_PLAYED)])


def _poison(old: Json, power: Power) -> Power:
    modifier, effect = old.get("modifier", 0), old.get("effect", "death")
    if effect == "death":
        return replace(power, effects=(Envenom(old.get("onset", ""), modifier),))
    sickness = Impose(_LESSER_POISONS.get(effect, "Poisoned"))
    lasts = old.get("lasts", "")
    return replace(power, save="poison", save_modifier=modifier, duration=lasts, tags=("poison",), effects=(sickness,))


def _upgrade(sheet: Json) -> None:
    """One that has the name of a printed monster takes that monster's powers and kinds, besides its own words."""
    printed = printed_by_name().get(sheet["name"].lower())
    written = [
        [_written(each, bool(printed)) for each in routine if not (printed and each["name"] in _NOW_POWERS)]
        for routine in sheet.get("routines", ())
    ]
    routines, powers = written_powers.from_attacks(written, printed.powers if printed else ())
    if (poison := sheet.pop("poison", None)) and not printed:
        powers = tuple(_poison(poison, each) if each.name == "Poison" else each for each in powers)
    tags = list(dict.fromkeys((*sheet.get("tags", ()), *(printed.tags if printed else ()))))
    powers = written_powers.with_harmed_only_by(powers, tuple(sheet.pop("harmed_only_by", ())))
    powers = written_powers.with_nature(powers, tags)
    sheet |= msgspec.json.decode(encode({"routines": routines, "powers": powers, "tags": tags}))


def words_to_powers(game: SavedGame) -> None:
    for sheet in stored_monsters(game):
        _upgrade(sheet)
