"""One room's contents."""

from vtt.readers.adventures.contents.found import Contents, FoundBand
from vtt.readers.monsters.naming import singular
from vtt.readers.monsters.stat_blocks import read_stat_blocks
from vtt.readers.text import tidy


def read_contents(text: str, whole: str = "") -> Contents:
    """`whole` is the adventure, which may give a monster's figures in another room or in an appendix."""
    sheets = read_stat_blocks(tidy(text))
    return Contents(
        monsters=[FoundBand(name=singular(each.name or ""), count=each.count or 1, sheet=each) for each in sheets]
    )
