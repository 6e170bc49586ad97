"""One room's contents."""

from msgspec.structs import replace

from rules.refusal import Refusal
from vtt.readers.adventures.contents.creatures import spelling
from vtt.readers.adventures.contents.features import read_secret_doors, read_traps
from vtt.readers.adventures.contents.found import Contents
from vtt.readers.adventures.contents.loot import read_loot
from vtt.readers.adventures.contents.monsters import read_bands
from vtt.readers.adventures.contents.passed_over import passed_over
from vtt.readers.adventures.contents.prose import Paragraph, paragraphs, under_a_heading
from vtt.readers.adventures.contents.stat_lines import StatLine, split_stat_lines, stat_lines_in
from vtt.readers.adventures.contents.tables import find_tables

LONGEST_ROOM = 20_000


def read_contents(text: str, whole: str = "") -> Contents:
    """`whole` is the adventure, which may give a monster's figures in another room or in an appendix."""
    too_long = [f"Only its first {LONGEST_ROOM:,} characters were searched. Split it."] * (len(text) > LONGEST_ROOM)
    text = text[:LONGEST_ROOM]
    try:
        lines, prose = split_stat_lines(paragraphs(under_a_heading(_without_tables(text))))
        lines = _marking_appendix(lines, prose, text, whole) if lines else lines
        bands, doubts, named = read_bands(lines, prose, stat_lines_in(whole))
    except Refusal as refusal:
        return Contents(warnings=[f"Its monsters and treasure were not read. {refusal}"])
    coins, loot, more_doubts = read_loot(prose, bands)
    traps = read_traps(prose)
    more_doubts += passed_over(prose, " ".join([loot, *traps]), named)
    return Contents(
        monsters=bands,
        coins=coins,
        loot=loot,
        traps=traps,
        secret_doors=read_secret_doors(prose),
        warnings=list(dict.fromkeys(too_long + doubts + more_doubts)),
    )


def _marking_appendix(lines: list[StatLine], prose: list[Paragraph], text: str, whole: str) -> list[StatLine]:
    """Stat lines at the very end, or in a section of their own, are of the monsters that other rooms name."""
    said = " ".join(each.text for each in prose if not each.is_heading and len(each.text.split()) > 4)
    earlier, _, later = whole.rpartition(text.strip())
    if not earlier or (later.strip() and (said or len(lines) < 3)):
        return lines
    here, before = spelling(said), spelling(earlier[-5 * LONGEST_ROOM :])

    def is_appended(line: StatLine) -> bool:
        kind = spelling(line.name.rpartition(" ")[2])
        return not line.count and kind not in here and kind in before

    return [replace(each, is_elsewhere=True) if is_appended(each) else each for each in lines]


def _without_tables(text: str) -> str:
    """What a table may give is not in the room."""
    for each in reversed(find_tables(text)):
        text = f"{text[: each.start]}\n\n{text[each.end :]}"
    return text
