"""Dice notation as people type it, rolled on dice that are handed in."""

from rules.dice.formula import Formula, Roll
from rules.dice.notation import parse
from rules.dice.streams import Chance, RandomStream, Stream

__all__ = ["Chance", "Formula", "RandomStream", "Roll", "Stream", "parse"]
