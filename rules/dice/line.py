"""Telling a roll from chat in a typed line, and who the roll is for."""

import re
from typing import Literal, NamedTuple

from rules.dice.formula import Formula
from rules.dice.notation import REPEATS, parse, tidy
from rules.dice.pools import MOST_DICE
from rules.refusal import Refusal

RollAudience = Literal["public", "gm", "blind", "self"]

ROLL_COMMANDS: dict[str, RollAudience] = {
    **dict.fromkeys(("r", "roll", "pr", "publicroll"), "public"),
    **dict.fromkeys(("gr", "gmr", "gmroll", "secret"), "gm"),
    **dict.fromkeys(("br", "broll", "blindroll"), "blind"),
    **dict.fromkeys(("sr", "selfroll"), "self"),
}
_COMMAND = re.compile(rf"[/!]({'|'.join(ROLL_COMMANDS)})(?:\s+|$|(?=\d|d[\d%]))", re.I)
_DIE = re.compile(r"[\[(]*(?:\d+\s*d\s*|d)(?:\d|%)", re.I)
_ROUTINE = re.compile(r"d\d+(?:[+-]\d+)?/\d+d\d")
MOST_REPEATS = 20


class RollLine(NamedTuple):
    formula: Formula
    audience: RollAudience
    repeats: int


def is_roll(line: str) -> bool:
    line = tidy(line)
    return bool(_COMMAND.match(line) or _DIE.match(line) or REPEATS.match(line))


def read_roll(line: str) -> RollLine:
    line, repeats = tidy(line), 1
    audience: RollAudience = "public"
    if command := _COMMAND.match(line):
        line, audience = line[command.end() :], ROLL_COMMANDS[command[1].lower()]
    if several := REPEATS.match(line):
        line, repeats = line[several.end() :], int(several[1])
    formula = parse(line)
    if _ROUTINE.search(str(formula)):
        raise Refusal("That looks like several attacks. Roll each by itself, or write 1d6/(1d4) to divide.")
    if several and (not 1 <= repeats <= MOST_REPEATS or repeats * len(formula.sides()) > MOST_DICE):
        raise Refusal(f"A roll may be made 1 to {MOST_REPEATS} times, with {MOST_DICE} dice in all.")
    return RollLine(formula, audience, repeats)
