"""Rolling on a table. It never refuses, as wanderers are rolled in the middle of the party's turn."""

import re
from collections.abc import Iterator

from rules.dice import Roll, parse
from rules.prep.naming import Named, is_monster, monsters_in, names_of
from rules.refusal import Refusal
from rules.state.crawl import Band, Draw
from rules.state.library import Library, RandomTable, Row
from rules.table.table import Table
from rules.table.wording import figure, listed

DEEPEST, MOST_TABLES, MOST_DICE, LONGEST_RESULT = 8, 50, 200, 10_000
_DICE = r"\d*d(?:\d+|%)(?:[+−-]\d+(?![\d%d]))?(?: ?[x×*] ?\d+(?:,\d{3})*)?"
# A chance is for the GM to roll when it arises: "a 1-2 on d6", "roll 1d6: on a 1".
_CHANCE = (
    rf"\d+\+?(?:(?:[-–]| to | or )\d+| or (?:less|more))? (?:on|in) (?:an? |the )?(?:roll of )?{_DICE}"
    rf"|{_DICE}(?=[:,;] on )"
)
_NOT_DICE = rf"\b(?:{_CHANCE})|\b(?:hd|levels?|rooms?|areas?|pages?|pp?\.|on(?: a)?|of) \d+[-–]\d+(?! (?:on|in) )"
_RANGE = r"\d+[-–]\d+(?![-–\d%]|[ -](?:in|on)\b)"
_TO_WORK_OUT = re.compile(
    rf"\[\[(?:/r )?(?P<marked>[^\[\]]+)\]\]|\[(?P<name>[^\[\]]+)\]|{_NOT_DICE}|(?<![\w-])(?P<bare>{_DICE}|{_RANGE})",
    re.I,
)


def tables_by_name(library: Library) -> dict[str, RandomTable]:
    return {each.name.casefold(): each for _, each in sorted(library.items()) if isinstance(each, RandomTable)}


def names_in(table: RandomTable) -> list[str]:
    """What its rows put in square brackets, numbers such as an ascending AC aside."""
    found = (each["name"] for row in table.rows for each in _TO_WORK_OUT.finditer(row.text))
    return list(dict.fromkeys(name.strip() for name in found if name and any(map(str.isalpha, name))))


def draw(t: Table, table: RandomTable, *, secret: bool, modifier: int = 0, own: bool = False) -> tuple[Draw, list[str]]:
    """The result, and the working."""
    drawing = _Drawing(t, secret, own)
    lines = tuple(drawing.lines(table, 0, modifier))
    counts = [(each.monster, each.number or drawing.usual_number(each.monster)) for each in drawing.named]
    band = listed(f"{drawing.bestiary[monster].name} ×{count}" for monster, count in counts)
    bands = tuple(Band(monster, str(count)) for monster, count in counts)
    return Draw(t.token(secret=True), table.id, lines, bands, band), drawing.working


class _Drawing:
    def __init__(self, t: Table, secret: bool, own: bool) -> None:
        self.t, self.secret, self.own = t, secret, own
        self.tables, self.bestiary = tables_by_name(t.game.library), t.system.bestiary(t.game.library)
        self.names = names_of(self.bestiary)
        self.named: list[Named] = []
        self.working: list[str] = []
        self.tables_rolled = self.dice_rolled = self.length = 0

    def lines(self, table: RandomTable, depth: int, modifier: int = 0) -> Iterator[str]:
        self.t.relied_on.add(f"library/{table.id}")
        self.tables_rolled += 1
        for row in self._rows(table, modifier) if table.die else self._lucky_rows(table):
            self.length += len(row.text)
            if self.length > LONGEST_RESULT:
                self._stop("the result is too long")
                return
            yield self._worked_out(row.text, depth)

    def usual_number(self, monster: str) -> int:
        return self.t.roll(self.bestiary[monster].appearing, secret=True).total

    def _rows(self, table: RandomTable, modifier: int) -> list[Row]:
        roll = self.t.roll(
            f"{table.die}{modifier:+}" if modifier else table.die,
            secret=self.secret,
            own=self.own and self.tables_rolled == 1,
            name=table.name,
        )
        self.working.append(f"{table.name}: {roll}")
        total = roll.total
        ends = [end for row in table.rows for end in (row.low, row.high) if end is not None]
        if modifier and ends and not any(row.covers(total) for row in table.rows):
            total = min(max(total, min(ends)), max(ends))
        return [row for row in table.rows if row.covers(total)] or [Row(None, None, f"No row for {total}.")]

    def _lucky_rows(self, table: RandomTable) -> list[Row]:
        throws = [(row, self.t.roll("1d100", secret=self.secret).total) for row in table.rows]
        self.working.append(f"{table.name}: {', '.join(f'{face} for {row.chance}%' for row, face in throws[:30])}")
        return [row for row, face in throws if face <= row.chance]

    def _worked_out(self, text: str, depth: int) -> str:
        """Monsters are sought in the row's own words, as each table that it names has had its turn."""
        shown, own, at = [], [], 0
        for found in _TO_WORK_OUT.finditer(text):
            name = (found["name"] or "").strip()
            if table := self.tables.get(name.casefold()):
                words = self._follow(table, depth), "."
            elif name and is_monster(self.names, name):
                words = name, found[0]
            else:
                roll = self._roll(found["marked"] or found["bare"])
                words = (figure(roll.total) if roll else found[0],) * 2
            shown += [text[at : found.start()], words[0]]
            own += [text[at : found.start()], words[1]]
            at = found.end()
        self.named += monsters_in(self.names, "".join([*own, text[at:]]))
        return "".join([*shown, text[at:]])

    def _follow(self, table: RandomTable, depth: int) -> str:
        if depth >= DEEPEST or self.tables_rolled >= MOST_TABLES:
            self._stop("these tables keep naming each other")
            return f"[{table.name}]"
        return "; ".join(self.lines(table, depth + 1)) or "nothing"

    def _roll(self, dice: str | None) -> Roll | None:
        """What is not dice after all stays as it is written."""
        try:
            formula = parse(dice or "")
        except Refusal:
            return None
        low, high = formula.term.bounds()
        if low == high and "d" not in str(formula):
            return None
        if self.dice_rolled >= MOST_DICE:
            self._stop("there are too many dice")
            return None
        roll = self.t.roll(formula, secret=self.secret)
        # A great handful counts as many rolls.
        self.dice_rolled += 1 + len(roll.working) // 100
        self.working.append(str(roll))
        return roll

    def _stop(self, reason: str) -> None:
        if (line := f"Stopped: {reason}") not in self.working:
            self.working.append(line)
