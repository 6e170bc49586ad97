"""A room's treasure, written as a place's loot."""

import re
from collections import Counter

from rules.gear.lists import read_list
from rules.refusal import Refusal
from vtt.readers.adventures.contents.creatures import spelling
from vtt.readers.adventures.contents.found import FoundBand
from vtt.readers.adventures.contents.items import BOOK, read_gear, read_magic
from vtt.readers.adventures.contents.prose import Paragraph, sentences
from vtt.readers.adventures.contents.treasure import Coins, read_sums

MOST_LINES = 60
_SAYS_MORE = re.compile(r"(?:It|They) (?:is|are|was|were|ha(?:s|ve) been)\b(?!.*:$)")
_COINS = ("pp", "gp", "ep", "sp", "cp")


def read_loot(prose: list[Paragraph], bands: list[FoundBand]) -> tuple[dict[str, int], str, list[str]]:
    """The fixed coins, the whole loot, and what the GM should check."""
    coins = Counter[str]()
    rolled: list[str] = []
    things: list[str] = []
    warnings: list[str] = []
    earlier = opening = ""
    for paragraph in prose:
        for sentence in sentences(paragraph.text.replace("|", ";")):
            magic = list(read_magic(sentence))
            for found in read_sums(sentence, earlier):
                if not isinstance(found, Coins):
                    things += [found.line] * (not any(each.name.lower() in found.name.lower() for each in magic))
                elif isinstance(amount := _in_all(found, sentence, bands, warnings), int):
                    coins[found.coin] += amount
                else:
                    rolled.append(f"{amount} {found.coin}")
            things += [each.line for each in magic]
            things += read_gear(f"{opening} {sentence}" if paragraph.is_item else sentence)
            # "It is old. It is worth 50 gp" are both said of the thing before.
            earlier = earlier if earlier and _SAYS_MORE.match(sentence) else sentence
        if not paragraph.is_item or earlier.endswith(":"):
            opening = earlier if earlier.endswith(":") else ""
    fixed = {coin: coins[coin] for coin in _COINS if coins[coin]}
    lines = [*(f"{amount} {coin}" for coin, amount in fixed.items()), *rolled, *dict.fromkeys(things)]
    if len(lines) > MOST_LINES:
        warnings.append(f"Only the first {MOST_LINES} lines of loot are taken. The rest stay in the notes.")
    return fixed, "\n".join(filter(None, map(_as_one_thing, lines[:MOST_LINES]))), warnings


def _in_all(found: Coins, sentence: str, bands: list[FoundBand], warnings: list[str]) -> int | str:
    """Six orcs with 1d6 sp each have 6d6."""
    if not found.each:
        return found.amount
    said = {spelling(word) for word in sentence.split()}
    owners = [each for each in bands if spelling(each.name.split()[-1]) in said] or bands
    heads = sum(each.count for each in owners if isinstance(each.count, int))
    if heads and isinstance(found.amount, int):
        return found.amount * heads
    if heads and (roll := re.fullmatch(r"(\d+)(d\d+)", str(found.amount))) and int(roll[1]) * heads <= 100:
        return f"{int(roll[1]) * heads}{roll[2]}"
    warnings.append(f"Each has {found.amount} {found.coin}, which is in the loot only once.")
    return found.amount


def _as_one_thing(line: str) -> str:
    """Loot is parted at "and" and "with", and a bracket holds a name together."""
    shorter = re.sub(r" (?:with|and) [^(=]*?(?= [(=]|$)", "", line)
    for each in (line, line.replace(" and ", "-and-"), shorter):
        try:
            if len(read_list(BOOK, each)) == 1:
                return each
        except Refusal:
            continue
    return ""
