"""One room's contents."""

from rules.refusal import Refusal
from vtt.readers.adventures.contents.features import read_secret_doors, read_traps
from vtt.readers.adventures.contents.found import Contents
from vtt.readers.adventures.contents.loot import read_loot
from vtt.readers.adventures.contents.monsters import read_bands
from vtt.readers.adventures.contents.prose import paragraphs, under_a_heading
from vtt.readers.adventures.contents.stat_lines import split_stat_lines, stat_lines_in
from vtt.readers.adventures.contents.tables import find_tables


def read_contents(text: str, whole: str = "") -> Contents:
    """`whole` is the adventure, which may give a monster's figures in another room or in an appendix."""
    try:
        lines, prose = split_stat_lines(paragraphs(under_a_heading(_without_tables(text))))
        bands, doubts = read_bands(lines, prose, stat_lines_in(whole))
    except Refusal as refusal:
        return Contents(warnings=[f"Its monsters and treasure were not read. {refusal}"])
    coins, loot, more_doubts = read_loot(prose, bands)
    return Contents(
        monsters=bands,
        coins=coins,
        loot=loot,
        traps=read_traps(prose),
        secret_doors=read_secret_doors(prose),
        warnings=list(dict.fromkeys(doubts + more_doubts)),
    )


def _without_tables(text: str) -> str:
    """What a table may give is not in the room."""
    for each in reversed(find_tables(text)):
        text = f"{text[: each.start]}\n\n{text[each.end :]}"
    return text
