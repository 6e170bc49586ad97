"""Telling a roll from chat in a typed line, and who the roll is for."""

import re
from typing import Literal

from rules.dice.formula import Formula
from rules.dice.notation import parse, tidy

RollAudience = Literal["public", "gm", "blind", "self"]

ROLL_COMMANDS: dict[str, RollAudience] = {
    **dict.fromkeys(("r", "roll", "pr", "publicroll"), "public"),
    **dict.fromkeys(("gr", "gmr", "gmroll", "secret"), "gm"),
    **dict.fromkeys(("br", "broll", "blindroll"), "blind"),
    **dict.fromkeys(("sr", "selfroll"), "self"),
}
_COMMAND = re.compile(rf"[/!]({'|'.join(ROLL_COMMANDS)})(?:\s+|$|(?=\d|d[\d%]))", re.I)
_DIE = re.compile(r"[\[(]*(?:\d+\s*d\s*|d)(?:\d|%)", re.I)


def is_roll(line: str) -> bool:
    line = tidy(line)
    return bool(_COMMAND.match(line) or _DIE.match(line))


def read_roll(line: str) -> tuple[Formula, RollAudience]:
    line = tidy(line)
    if command := _COMMAND.match(line):
        return parse(line[command.end() :]), ROLL_COMMANDS[command[1].lower()]
    return parse(line), "public"
