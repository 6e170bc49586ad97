"""Reading the figure in each field of a stat block."""

import re
from typing import Literal

from rules.bx.monsters import hit_dice
from rules.bx.monsters.lairs import lair_dice
from rules.bx.monsters.particulars import read_alignments
from rules.bx.monsters.treasure import can_be_rolled, read_treasure
from rules.refusal import Refusal
from vtt.readers.findings import Monster
from vtt.readers.monsters.hit_points import hit_points_in
from vtt.readers.monsters.saves import class_saves, five_saves
from vtt.readers.numbers import DICE, dice, whole
from vtt.readers.text import quoted

# In an "exact" source, AC is descending and movement is in feet, whatever their size.
Dialect = Literal["", "ose", "basic fantasy", "dolmenwood", "exact"]
_BOTH_WAYS = re.compile(r"^(-?\d\d?)( ?)\((\d\d?)\)")
_LEAST_SAVE_AND_HD = 14


class FieldReader:
    """Each method takes a figure from the start of a field, and returns the rest; None if it finds no figure."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.monster = Monster()
        methods = (self.ac, self.aac, self.hd, self.hp, self.thac0, self.bonus, self.move, self.saves, self.morale)
        others = (self.xp, self.count, self.appearing, self.treasure, self.alignment)
        self.by_field = {method.__name__: method for method in (*methods, *others)}

    def ac(self, text: str) -> str | None:
        found = re.match(r"(-?\d\d?)(?!\d)(?: ?\[([+-]?\d\d?)\])?", re.sub(_BOTH_WAYS, _squared, text))
        if not found:
            return self.aac(text) if re.match(r"\[\d", text) else None
        ac = int(found[1])
        if not -20 <= ac <= 39:
            return None
        if ac > (9 if self.dialect == "dolmenwood" else 10) and self.dialect != "exact":
            base = 19 if self.dialect in ("ose", "dolmenwood") or found[2] else 20
            if not self.dialect and not found[2]:
                self.monster.warnings.append(f"AC {ac} is taken as ascending, from 20: {base - ac}.")
            ac = base - ac
        self.monster.ac = ac
        return text[found.end() :]

    def aac(self, text: str) -> str | None:
        if found := re.match(r"\[?([0-3]?\d)(?!\d)\]?", text):
            self.monster.ac = 19 - int(found[1]) if self.monster.ac is None else self.monster.ac
        return text[found.end() :] if found else None

    def hd(self, text: str) -> str | None:
        monster = self.monster
        monster.stars = min(text.count("*"), 9)
        text = text.replace("*", "").strip()
        if found := re.match(r"([1-9]) ?1/2|([1-9])\.5", text):
            monster.hd = found[1] or found[2]
            monster.warnings.append(f"HD {found[1] or found[2]}½ is taken as {monster.hd}.")
        elif found := re.match(r"1/[248]|0?[.,]5|(?:1?d[2-4]|1-[2-4] ?(?=h))(?: ?(?:hp|hit points))?", text, re.I):
            monster.hd = "1/2"
        elif found := re.match(r"(\d\d?) ?(?:hp|hit points?)", text, re.I):
            monster.hp = monster.hp or [max(1, int(found[1]))]
        elif found := re.match(r"([1-9]\d?)(?:d8)?(?: ?([+-]) ?(\d\d?)(?!\d))?(?![\dd])", text, re.I):
            is_range = found[2] == "-" and int(found[3]) > int(found[1])
            monster.hd = found[1] if is_range or not found[2] else f"{found[1]}{found[2]}{found[3]}"
            if is_range or re.match(r" ?(?:to|or) \d", text[found.end() :]):
                monster.warnings.append(f"Its Hit Dice vary, {quoted(text)}. The least is taken.")
                self.hp(least[1] if (least := re.search(r"\((\d+)[\d /]*hp", text)) else "")
                return text
        elif found := re.match(r"1d1\b", text, re.I):
            monster.hp = [1]
        elif found := re.match(r"([1-9]\d?)d\d\d?", text, re.I):
            monster.hd = found[1]
            monster.warnings.append(f"HD {quoted(found[0])} is taken as {found[1]}, which rolls d8s.")
        else:
            return None
        rest = text[found.end() :].strip()
        if points := re.fullmatch(r"\((?:hp:? ?)?(\d[\d, ]*)(?:hp)?(?: each)?\)?", rest, re.I):
            return self.hp(points[1])
        return rest

    def hp(self, text: str) -> str | None:
        monster = self.monster
        if rolled := re.fullmatch(r"(([1-9]\d?)d\d\d?(?:[+-]\d\d?)?)(?: ?\(([1-9]\d{0,3})\))?", text):
            if monster.hd in (None, rolled[2]) and (monster.hd is None or "d8" in rolled[1]):
                self.hd(rolled[1])
            monster.hp = [int(rolled[3])] if rolled[3] else []
            return "" if rolled[3] or rolled[1] == hit_dice.hit_points(monster.hd or "1") else text
        found = hit_points_in(text, monster.count if isinstance(monster.count, int) else None)
        if found:
            monster.hp = found[0]
        return found and found[1]

    def thac0(self, text: str) -> str | None:
        if found := re.match(r"([12]?\d)(?!\d)(?: ?[\[(][+-]?\d+[\])])?", text):
            self.monster.thac0 = int(found[1])
            return text[found.end() :]
        return text if text.lower().startswith("by hd") else self.bonus(text)

    def bonus(self, text: str) -> str | None:
        if found := re.match(r"\[?([+-]?1?\d)(?!\d)\]?", text):
            self.monster.thac0 = 19 - int(found[1])
        return text[found.end() :] if found else None

    def move(self, text: str) -> str | None:
        if a_round := re.match(r"\((\d{1,3})'\)", text):
            self.monster.move = 3 * int(a_round[1])
            return text[a_round.end() :]
        if metres := re.match(r"(\d{1,3}) ?m\b(?: ?\(\d+ ?m\))?", text):
            self.monster.move = int(metres[1]) * 10 // 3
            return text[metres.end() :]
        found = re.match(r"(?:[a-z]{3,6}:? )?(\d{1,3})(?!\d) ?(''|\"|'|ft\.?|feet)?( ?\(\d+'?\))?", text, re.I)
        if not found:
            return None
        move = int(found[1])
        if self.dialect in ("basic fantasy", "dolmenwood"):
            move *= 3  # they give feet a round
        elif found[2] in ('"', "''") or (self.dialect != "exact" and not found[2] and not found[3] and move < 30):
            move *= 10  # AD&D's inches
        elif self.dialect != "exact" and move in (20, 40, 50) and not found[3]:
            self.monster.warnings.append(f"Move {quoted(text)} is taken as feet a round: {3 * move} ft a turn.")
            move *= 3
        self.monster.move = move
        return text[found.end() :] if text[0].isdigit() else text

    def saves(self, text: str) -> str | None:
        monster = self.monster
        if single := re.match(r"([1-9]|1\d|20)\+?(?: ?\(.*)?$", text):
            save, rest = int(single[1]), text[single.end(1) :].lstrip("+")
            # Swords & Wizardry has one save for everything, which falls as Hit Dice rise.
            if save + hit_dice.level(monster.hd or "1") >= _LEAST_SAVE_AND_HD:
                monster.saves = save, save, save, save, save
                return rest
            monster.warnings.append(f"Saves {quoted(text)} is taken as a fighter's level.")
            text = f"F{text}"
        if found := five_saves(text) or class_saves(text):
            monster.saves = found[0]
        elif text.lower().startswith("by hd") and monster.hd:
            monster.saves = hit_dice.saves(monster.hd)
            return ""
        return found and found[1]

    def morale(self, text: str) -> str | None:
        number, rest = whole(text)
        if number is None or not 2 <= number <= 12:
            return None
        self.monster.morale = number
        return rest

    def xp(self, text: str) -> str | None:
        # AD&D and Swords & Wizardry put a level first: III/65.
        self.monster.xp, rest = whole(re.sub(r"^(?:[IVX]+|[AB]|\d\d?(?=/\d))/ ?", "", text))
        return None if self.monster.xp is None else rest.removeprefix(" each")

    def count(self, text: str) -> str | None:
        number, rest = whole(text)
        self.monster.count = number if number and not rest else dice(text)
        return "" if self.monster.count else None

    def appearing(self, text: str) -> str | None:
        if lair := re.search(rf"(?:lair:? |(?<=[\d)] )\()({DICE}(?: ?[x×] ?\d+)?|[1-9]\d?\b)\)?", text, re.I):
            self.monster.lair = _lair(lair[1])
            if self.monster.lair and re.fullmatch(rf"(?:{DICE}|[1-9]\d?) ", text.replace(lair[0], "", 1)):
                text = text.replace(lair[0], "", 1)
        # One that is never met in a dungeon has only its second figure: 0 (2d6).
        found = re.search(rf"(?:\({DICE}\)|{DICE})(?: ?[x×] ?\d+)?|[1-9]\d{{0,2}}", text, re.I)
        self.monster.appearing = dice(found[0]) if found else None
        if found and self.monster.appearing:
            self.monster.appearing = re.sub(r"^\((.*)\)$", r"\1", self.monster.appearing)
            return text.replace(found[0], "", 1)
        return text if text.startswith("0") else None

    def treasure(self, text: str) -> str:
        terms = read_treasure(text)
        if len(terms) <= 8 and all(map(can_be_rolled, terms)):
            self.monster.treasure = [each.lower() if len(each) > 3 and each.isalpha() else each for each in terms]
            return ""
        found = re.match(r"[A-V](?:(?:, ?| ?\+ ?)[A-V]){0,5}(?![\w'])", text)
        self.monster.treasure = re.findall(r"[A-V]", found[0]) if found else []
        return text[found.end() :] if found else text

    def alignment(self, text: str) -> str:
        self.monster.alignments = list(read_alignments(text))
        return "" if self.monster.alignments and " " not in text and len(text) != 2 else text


def _squared(both: re.Match[str]) -> str:
    """4 (15) is one AC written both ways, but 14 (11) is with armour and without."""
    return f"{both[1]}{both[2]}[{both[3]}]" if int(both[1]) + int(both[3]) in (19, 20) else both[0]


def _lair(text: str) -> str | None:
    try:
        return lair_dice(text.lower().replace(" ", ""))
    except Refusal:
        return None
