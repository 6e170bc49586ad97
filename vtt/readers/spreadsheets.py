"""A spreadsheet with a monster or a character in each row."""

import re

from rules.bx.characters.abilities import ABILITIES
from rules.refusal import Refusal
from vtt.readers.characters import character_from
from vtt.readers.findings import MOST_FINDINGS, Findings
from vtt.readers.grid import MOST_COLUMNS, Grid, grids, refuse_date
from vtt.readers.monsters.figures import monster_from
from vtt.readers.monsters.labels import field_of
from vtt.readers.text import quoted

# Dice and words only: a spreadsheet would turn 1-1 or 1/2 into a date.
TEMPLATES = {
    "monsters": (
        "Name,Count,AC,HD,HP,Attacks,THAC0,Move,Saves,Morale,XP,Appearing,Treasure,Notes\r\n"
        'Marsh lurker,2,6,2+1,"11, 9","2 x claw (1d4), 1 x bite (1d6 + poison)",17,90,F2,8,35,1d4,C,Hides in reeds\r\n'
    ),
    "characters": (
        "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,XP,Gold,Alignment,Gear,Spells,Notes\r\n"
        "Maud,Fighter,2,15,9,10,13,12,8,11,2400,35,Lawful,Sword; Chainmail; Shield; 6 torches,,Owes the ferryman\r\n"
    ),
}
_TITLES = {
    "name": r"(?:monster|creature|character|pc)(?: name)?|name",
    "count": r"count|number|no\.?|qty|quantity|#|how many",
    "notes": r"notes?|description|special|comments?",
    "class": r"class",
    "level": r"level|lvl|lv",
    "hp": r"max(?:imum)? hp|hp max",
    "appearing": r"appearing",
    "gold": r"gold|gp",
    "gear": r"gear|equipment|items|inventory",
} | dict(
    zip(
        ("str", "int", "wis", "dex", "con", "cha"),
        ("str(?:ength)?", "int(?:elligence)?", "wis(?:dom)?", "dex(?:terity)?", "con(?:stitution)?", "cha(?:risma)?"),
        strict=True,
    )
)
_MOST_TITLE_ROWS = 20


def read_spreadsheet(text: str) -> Findings | None:
    for grid in grids(text):
        for at, row in enumerate(grid[:_MOST_TITLE_ROWS]):
            header = [_field(cell) for cell in row[:MOST_COLUMNS]]
            is_party = {"class", "level"} <= set(header) or len(set(header) & set(ABILITIES)) > 3
            if "name" in header and (is_party or {"ac", "aac", "hd"} & set(header)):
                return _read(header, grid[at + 1 :], is_party)
            # Without names, a Markdown table is a stat block under its heading.
            is_sheet = is_party or ({"ac", "hd"} <= set(header) and "|" not in text)
            if is_sheet and len(row) > 2 and not re.search(r"\d", "".join(row)):
                raise Refusal("That spreadsheet needs a column headed Name.")
    return None


def _field(title: str) -> str:
    title = " ".join(title[:60].replace("_", " ").split()).strip("*:")
    known = next((field for field, names in _TITLES.items() if re.fullmatch(names, title, re.I)), "")
    return known or field_of(title) or field_of(title.upper()) or title.lower()


def _read(header: list[str], rows: Grid, is_party: bool) -> Findings:
    if twice := [field for field in header if field and header.count(field) > 1]:
        raise Refusal(f"Two columns hold {quoted(twice[0])}. Remove or rename one.")
    if not rows:
        raise Refusal("That spreadsheet has a header, but no rows under it.")
    found = Findings()
    for row in rows[: 2 * MOST_FINDINGS]:
        if [_field(cell) for cell in row[:2]] == header[:2]:
            continue
        if sum(map(bool, row)) < 2 or not re.search(r"\d", "".join(row)) or row[0].lower() in ("total", "totals"):
            found.warnings.append(f"The row {quoted(' '.join(row))} is left out.")
            continue
        if len(row) > len(header):
            raise Refusal(f"The row for {quoted(row[0])} has more cells than the header. Quote cells that hold commas.")
        cells = enumerate(zip(header, row, strict=False), 1)
        # A leading apostrophe is how spreadsheets mark a cell as text.
        fields = {field or f"column {at}": cell.removeprefix("'") for at, (field, cell) in cells}
        for field in ("hd", "hp", "damage", "count", "appearing"):
            refuse_date(fields.get(field, ""))
        if is_party:
            found.characters.append(character_from(fields))
        else:
            found.monsters.append(monster_from(fields))
    if len(rows) > 2 * MOST_FINDINGS:
        raise Refusal(f"A spreadsheet may hold {MOST_FINDINGS} monsters or characters. Paste it in parts.")
    return found
