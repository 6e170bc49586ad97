"""What every reader of a wilderness map fills in."""

from collections import Counter

from msgspec import Struct

from rules.grid.hexes import Layout, hex_at, hex_number, neighbours
from rules.refusal import Refusal
from rules.state.regions import LAST_LINE, Symbol, Terrain
from rules.table.wording import counted, listed
from rules.travel.painting import Way
from rules.travel.regions import check_size
from vtt.readers.findings import LONGEST_NAME, LONGEST_NOTES, Findings
from vtt.readers.text import quoted

_MOST_NAMED = 8


def one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


class FoundHex(Struct):
    word: str  # the file's own for its terrain
    terrain: Terrain | None
    label: str = ""
    symbol: Symbol = ""
    hidden: bool = False
    notes: str = ""

    def note(self, text: str) -> None:
        paragraphs = filter(None, map(one_line, text.splitlines()))
        self.notes = "\n\n".join(filter(None, [self.notes, *paragraphs]))

    def name(self, text: str) -> None:
        """A second name, or one too long for a label, goes in the notes."""
        text = one_line(text)
        if not self.label and len(text) <= LONGEST_NAME:
            self.label = text
        elif text != self.label:
            self.note(text)


class HexMap(Findings, kw_only=True):
    program: str
    name: str = ""
    layout: Layout = "even_columns"
    miles: int = 6
    hexes: dict[int, FoundHex] = {}
    ways: list[tuple[Way, list[int]]] = []  # each through hexes that need not touch

    def add(self, column: int, row: int, word: str, terrain: Terrain | None) -> FoundHex:
        if not (0 <= column <= LAST_LINE and 0 <= row <= LAST_LINE):
            raise Refusal(f"That map has a hex at column {column}, row {row}. They may run from 0 to {LAST_LINE}.")
        found = self.hexes[hex_at(column, row)] = FoundHex(one_line(word)[:LONGEST_NAME], terrain)
        check_size(len(self.hexes))
        return found

    def join_neighbours(self, way: Way, marked: list[int]) -> None:
        """For a file that says which hexes have a road, but not where it leads."""
        joined: dict[int, set[int]] = {at: set() for at in marked}
        for at in joined:
            for other in neighbours(self.layout, at):
                # Three hexes that all touch are a bend, and not a ring.
                if other > at and other in joined and joined[at].isdisjoint(joined[other]):
                    joined[at].add(other)
                    joined[other].add(at)
                    self.ways.append((way, [at, other]))

    def finish(self, file_name: str) -> "HexMap":
        if not self.hexes:
            raise Refusal(f"That {self.program} map has no hexes.")
        self.name = one_line(self.name or file_name)[:LONGEST_NAME] or "The wilderness"
        for at, each in self.hexes.items():
            if len(each.notes) > LONGEST_NOTES:
                each.notes = each.notes[:LONGEST_NOTES]
                self.warnings.append(f"The notes of hex {hex_number(at)} are cut at {LONGEST_NOTES:,} characters.")
        unknown = Counter(each.word for each in self.hexes.values() if not each.terrain)
        if unknown:
            words = [quoted(word) if word else "nothing" for word, _ in unknown.most_common(_MOST_NAMED)]
            words += ["more"] * (len(unknown) > _MOST_NAMED)
            hexes = counted(unknown.total(), "hex")
            self.warnings.append(f"The terrain of {hexes} is not known: the file has {listed(words)}.")
        return self
