"""A monster from the labelled fields of its stat block."""

import re
from collections.abc import Mapping
from typing import Literal

from rules.bx.monsters import hit_dice
from rules.bx.monsters.lairs import lair_dice
from rules.bx.monsters.particulars import read_alignments
from rules.bx.monsters.treasure import can_be_rolled, read_treasure
from rules.bx.tables import BASE_CLASSES
from rules.refusal import Refusal
from vtt.readers.findings import LONGEST_NAME, LONGEST_NOTES, Monster
from vtt.readers.monsters.attacks import read_attacks
from vtt.readers.monsters.namesakes import namesake_of
from vtt.readers.monsters.powers import read_powers
from vtt.readers.numbers import DICE, dice, whole
from vtt.readers.text import quoted

# In an "exact" source, AC is descending and movement is in feet, whatever their size.
Dialect = Literal["", "ose", "basic fantasy", "exact"]
_LONGEST_FIELD = 500
_ABSENT = re.compile(r"none|nil|n/?a|-*", re.I)
_TITLES = {"ac": "AC", "aac": "Ascending AC", "hd": "HD", "hp": "HP", "thac0": "THAC0", "xp": "XP"}
_CLASSES = {"f": "fighter", "c": "cleric", "m": "magic_user", "t": "thief", "d": "dwarf", "e": "elf", "h": "halfling"}
_NORMAL_HUMAN = (14, 15, 16, 17, 18)


def monster_from(fields: Mapping[str, str], dialect: Dialect = "") -> Monster:
    """Whatever a field holds beyond its figure is kept in the notes, as is a field that is not understood."""
    reader = _Reader(dialect)
    monster, notes = reader.monster, []
    given = {field: " ".join(text.split()) for field, text in fields.items() if text.strip() and field != "notes"}
    name = given.pop("name", "")
    monster.name = name[:LONGEST_NAME] or None
    attacks, damage = given.pop("attacks", ""), given.pop("damage", "")
    monster.attacks, doubts = read_attacks(attacks[:_LONGEST_FIELD], damage[:_LONGEST_FIELD])
    monster.warnings += dict.fromkeys(doubts)
    if doubts or re.search(r"(?i)weapon ?[+-]", attacks + damage):
        notes.append(f"Attacks: {'; '.join(filter(None, (attacks, damage)))}")
    for field, text in given.items():
        title, read = _TITLES.get(field, field.capitalize()), reader.by_field.get(field)
        if _ABSENT.fullmatch(text):
            continue
        rest = read(text[:_LONGEST_FIELD]) if read else text
        if rest is None:
            monster.warnings.append(f"{title} {quoted(text)} was not understood.")
        if rest is None or re.search(r"[^\s.,;]", rest):
            notes.append(f"{title}: {text}")
    monster.notes = "\n".join([*notes, fields.get("notes", "").strip()]).strip()
    if len(monster.notes) > LONGEST_NOTES:
        monster.notes = monster.notes[:LONGEST_NOTES]
        monster.warnings.append(f"Its notes are cut at {LONGEST_NOTES:,} characters.")
    _complete(monster, f"{attacks[:_LONGEST_FIELD]}; {damage[:_LONGEST_FIELD]}", given)
    _check(monster, given)
    return monster


def _complete(monster: Monster, attacks: str, given: Mapping[str, str]) -> None:
    """A stat block does not say that a ghoul is undead, or that only silver harms a werewolf."""
    known = namesake_of(monster.name or "", monster.hd or "")
    monster.blows, monster.powers, undead = read_powers(
        monster.attacks, attacks, monster.notes, hit_dice.level(monster.hd or "1"), known.powers if known else ()
    )
    monster.tags = sorted({*(known.tags if known else ()), *["undead"] * undead} - {"wilderness"})
    if known:
        monster.like, monster.alignments = known.key, monster.alignments or list(known.alignments)
        monster.treasure = monster.treasure if "treasure" in given else list(known.treasure)
        monster.lair = monster.lair if "appearing" in given else known.lair or None


def _check(monster: Monster, given: Mapping[str, str]) -> None:
    if all(_ABSENT.fullmatch(given.get(field, "")) for field in ("ac", "aac")):
        monster.warnings.append("No AC is given.")
    if not monster.hd and not monster.hp:
        monster.warnings.append("Neither Hit Dice nor hit points are given.")
    if not monster.like and any(each.name == "Poison" and each.save for each in monster.powers):
        monster.warnings.append("Its poison is read as one that does not kill. Check what it does, and for how long.")
    if isinstance(monster.count, int) and len(monster.hp) not in (0, 1, monster.count):
        monster.warnings.append(f"There are {monster.count} of them, but hit points for {len(monster.hp)}.")


class _Reader:
    """Each method takes a figure from the start of a field, and returns the rest; None if it finds no figure."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.monster = Monster()
        methods = (self.ac, self.aac, self.hd, self.hp, self.thac0, self.bonus, self.move, self.saves, self.morale)
        others = (self.xp, self.count, self.appearing, self.treasure, self.alignment)
        self.by_field = {method.__name__: method for method in (*methods, *others)}

    def ac(self, text: str) -> str | None:
        found = re.match(r"(-?\d\d?)(?!\d)(?:\.0)?(?: ?\[([+-]?\d\d?)\])?", text)
        if not found:
            return self.aac(text) if re.match(r"\[\d", text) else None
        ac = int(found[1])
        if not -20 <= ac <= 39:
            return None
        if ac > 10 and self.dialect != "exact":
            base = 19 if self.dialect == "ose" or found[2] else 20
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
        if found := re.match(r"1/[248]|0?[.,]5|(?:1?d[2-4]|1-[2-4] ?(?=h))(?: ?(?:hp|hit points))?", text, re.I):
            monster.hd = "1/2"
        elif found := re.match(r"(\d\d?) ?(?:hp|hit points?)", text, re.I):
            monster.hp = monster.hp or [max(1, int(found[1]))]
        elif found := re.match(r"([1-9]\d?)(?:d8|\.0)?(?: ?([+-]) ?(\d\d?)(?!\d))?(?![\dd])", text, re.I):
            is_range = found[2] == "-" and int(found[3]) > int(found[1])
            monster.hd = found[1] if is_range or not found[2] else f"{found[1]}{found[2]}{found[3]}"
            if is_range or re.match(r" ?(?:to|or) \d", text[found.end() :]):
                monster.warnings.append(f"Its Hit Dice vary, {quoted(text)}. The least is taken.")
                self.hp(least[1] if (least := re.search(r"\((\d+)[\d /]*hp", text)) else "")
                return text
        else:
            return None
        rest = text[found.end() :].strip()
        if points := re.fullmatch(r"\((?:hp:? ?)?(\d[\d, ]*)(?:hp)?(?: each)?\)", rest, re.I):
            return self.hp(points[1])
        return rest

    def hp(self, text: str) -> str | None:
        found = re.match(r"\d{1,4}(?:(?:[,;/ ] ?| and |, and )\d{1,4})*(?![\dd-])(?:\.0)?(?: each| ea\b)?", text, re.I)
        points = [int(each) for each in re.findall(r"(?<![.\d])\d+", found[0])] if found else []
        if not found or not all(points) or len(points) > 100:
            return None
        self.monster.hp = points
        return text[found.end() :]

    def thac0(self, text: str) -> str | None:
        if found := re.match(r"([12]?\d)(?!\d)(?:\.0)?(?: ?\[[+-]?\d+\])?", text):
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
        found = re.match(r"(?:[a-z]{3,6}:? )?(\d{1,3})(?!\d)(?:\.0)? ?(''|\"|'|ft\.?|feet)?( ?\(\d+'?\))?", text, re.I)
        if not found:
            return None
        move = int(found[1])
        if self.dialect == "basic fantasy":
            move *= 3  # it gives feet a round
        elif found[2] in ('"', "''") or (self.dialect != "exact" and not found[2] and not found[3] and move < 30):
            move *= 10  # AD&D's inches
        self.monster.move = move
        return text[found.end() :] if text[0].isdigit() else text

    def saves(self, text: str) -> str | None:
        if found := re.match(r"[ ,/]+".join(rf"(?:{each}:? ?)?([12]?\d)" for each in "DWPBS") + r"\b", text, re.I):
            death, wands, paralysis, breath, spells = (max(1, int(each)) for each in found.groups())
            self.monster.saves = death, wands, paralysis, breath, spells
            return re.sub(r"^ ?\(\w{1,3}\)", "", text[found.end() :])
        if found := re.match(r"N[MH]\b|normal (?:hu)?man|F?0\b|0[ -]level\w*(?: human)?", text, re.I):
            self.monster.saves = _NORMAL_HUMAN
        elif found := re.match(r"([fcmtdeh])[a-z-]{0,9}(?: user)?:? ?(\d\d?)\b", text, re.I):
            self.monster.saves = BASE_CLASSES[_CLASSES[found[1].lower()]].at(int(found[2])).saves
        elif text.lower().startswith("by hd") and self.monster.hd:
            self.monster.saves = hit_dice.saves(self.monster.hd)
            return ""
        return text[found.end() :] if found else None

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


def _lair(text: str) -> str | None:
    try:
        return lair_dice(text.lower().replace(" ", ""))
    except Refusal:
        return None
