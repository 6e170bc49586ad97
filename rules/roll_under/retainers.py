"""Hired help, which the game's text leaves to our rulings."""

from rules.roll_under.creation import instant
from rules.roll_under.numbers import hero
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.roll_under import Hero
from rules.table.system import Leadership
from rules.table.table import Table

COMMONER_SCORE = 8


def leadership(creature: Creature) -> Leadership:
    sheet = hero(creature)
    score = sheet.mind + sheet.skills.get("Social", 0)
    edge = max(-2, min(int((score - 10) / 3), 2))
    return Leadership(f"Mind + Social {score}", most=4 + edge, reaction=edge, loyalty=7 + edge)


def recruitable_classes(book: Book) -> dict[str, str]:
    return {"adventurer": "Adventurer"}


def recruit(t: Table, name: str, character_class: str) -> tuple[Creature, list[str]]:
    if character_class:
        return instant(t, name)
    score = COMMONER_SCORE
    return Creature(id=t.token(), name=name, sheet=Hero(score, score), hp=score, max_hp=score, is_character=True), []
