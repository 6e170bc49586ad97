"""A temple's spells and a mercenary's figures, which the game's text leaves to our rulings."""

from functools import cache

from rules.data_files import load
from rules.roll_under.retainers import COMMONER_SCORE
from rules.state.book import Book
from rules.state.effects import Power
from rules.state.hirelings import Trade
from rules.state.items import Ware
from rules.state.roll_under import Foe

UNARMOURED = 9


@cache
def _rites() -> dict[str, Power]:
    return load("roll_under/temple.toml", dict[str, Power])


def temple_spell(book: Book, key: str) -> Power | None:
    return _rites().get(key)


def soldier(trade: Trade, arms: list[Ware]) -> Foe:
    if not arms:
        score = COMMONER_SCORE
        return Foe(name=trade.name, body=score, mind=score, hp=str(score), attack="fists", damage="1d2")
    weapon, defence = arms[0], (UNARMOURED - trade.ac + 1) // 2
    attack, missile = weapon.name.lower(), "melee" not in weapon.qualities
    return Foe(name=trade.name, skill=1, defence=defence, attack=attack, damage=weapon.damage, missile=missile)
