"""What the GM is told of a monster besides its fighting figures."""

from typing import NamedTuple

from rules.bx.monsters.treasure import carried, hoarded
from rules.bx.tables import descriptions
from rules.state.bx import Alignment, StatBlock

ALIGNMENTS: tuple[Alignment, ...] = ("lawful", "neutral", "chaotic")


class Particulars(NamedTuple):
    text: str
    alignment: str
    carried: list[str]
    hoarded: list[str]
    other_treasure: list[str]


def particulars(stats: StatBlock) -> Particulars:
    about, kept, hoard = descriptions().get(stats.key), carried(stats), hoarded(stats)
    other = [term for term in stats.treasure if term not in (*kept, *hoard)]
    return Particulars(about.text if about else "", written_alignments(stats.alignments), kept, hoard, other)


def written_alignments(alignments: tuple[Alignment, ...]) -> str:
    return "any" if len(alignments) == len(ALIGNMENTS) else " or ".join(alignments)


def read_alignments(text: str) -> tuple[Alignment, ...]:
    """From "Chaotic", "L or N", "any" or "lawful evil". None, if it is not understood."""
    words = text.lower().replace("/", " ").replace(",", " ").replace(".", " ").split()
    if words[:1] in (["any"], ["varies"], ["variable"]):
        return ALIGNMENTS
    # Of two axes, such as "CE" or "chaotic neutral", the first is ours.
    meant = {words[0]} if len(words) == 2 and "/" not in text and "," not in text else set(words)
    return tuple(each for each in ALIGNMENTS if any(_names(word, each) for word in meant))


def _names(word: str, alignment: Alignment) -> bool:
    return word.startswith(alignment[:3]) or word in {alignment[0] + second for second in ("", "g", "n", "e")}
