"""Small inputs of each kind, made up for these tests."""

import json
import re

OSE_LINE = (
    "**Bog Hag**: AC 4 [15], HD 5+1** (23hp), Att [2 × claw (1d4), 1 × bite (1d6 + poison)] or 1 × gaze (charm), "
    "THAC0 14 [+5], MV 90’ (30’), SV D10 W11 P12 B13 S14 (5), ML 9 (11 at home), AL Chaotic, XP 1,050, NA 1d2, TT D"
)
KEYED_ROOM = (
    "7. KENNEL: There are three moor hounds here (AC 7, HD 2-1, hp 9, 6, 4, #AT 1, D 2-5, MV (50'), Save F1,\n"
    "ML 8). They are chained to the wall.\n\n"
    "Their keeper is a lame troglodyte (AC 5; MV 9”; HD 2; hp 11; #AT 3; D 1-3/1-3/2-5; SA stench)."
)
BASIC_FANTASY = (
    "| | Reed Wight | Reed King |\n|--|--|--|\n| Armor Class: | 15 (s) | 17 |\n| Hit Dice: | 3* | 6** |\n"
    "| No. of Attacks: | 1 touch | 2 claws/1 bite |\n| Damage: | Energy drain | 1d4/1d4/1d8, all plus paralysis |\n"
    "| Movement: | 30' | 40' |\n| Save As: | Fighter: 3 | Cleric: 6 |\n| Morale: | 12 | 11 |"
)
LABYRINTH_LORD = (
    "Salt Crab\n\nNo. Enc.: 1d4 (2d6)\nMovement: 60’ (20’)\nArmor Class: 3\nHit Dice: 3\n"
    "Attacks: 3 (2 pincers, bite)\nDamage: 1d6/1d6/1d2\nSave: F2\nMorale: 7\n\nIt hoards spoons."
)
WEATHER = "Weather (2d6)\n2 or less Hail\n3–6 Rain for\n10 hours on end\n7–11 Fair\n12+ 1d4 rainbows"
TABLE_CSV = 'Roll,Result\n1-2,"Crab, salt"\n3,Café owner\n4-6,Nothing\n'
MONSTER_CSV = 'Name,AC,HD,HP,Damage,Morale,Lair\nFée,7,1+1,"5, 6",1d4,8,Oak\nNewt,9,1/2,2,1,6,\n'
CHARACTER_CSV = (
    "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,Gear,Spells\n"
    "Odo,Magic User,2,8,16,10,12,9,11,4/6,Dagger +1; 6 torches; 30 sp; A bent key,Sleep; Odo's Boon\n"
)


def _item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


FOUNDRY_MONSTER = json.dumps(
    {
        "name": "Fen Adder",
        "type": "monster",
        "data": {"hp": {"hd": "2d8+1", "max": 10}, "ac": {"value": "6"}, "details": {"morale": "Varies", "xp": "35"}},
        "items": [
            _item("weapon", "Bite", damage="1d4", save="death", pattern="red", counter={"max": 2}),
            _item("weapon", "Tail", damage="id6", pattern="green"),
            _item("ability", "Poison", save="death", description="<p>Kills in [[/r 1d6]] turns &amp; no less.</p>"),
        ],
    }
)
FOUNDRY_CHARACTER = json.dumps(
    {
        "name": "Hild",
        "type": "character",
        "system": {
            "hp": {"value": 9, "max": 12},
            "ac": {"value": 0},
            "details": {"class": "Fighter", "level": 2, "alignment": "Lawful", "xp": {"value": 2100}},
            "scores": {each: {"value": 13} for each in ("str", "int", "wis", "dex", "con", "cha")},
        },
        "items": [
            _item("armor", "Plate mail", ac={"value": 3}, type="heavy", equipped=False),
            _item("armor", "Ring coat", ac={"value": 5}, type="heavy", equipped=True),
            _item("armor", "Shield", ac={"value": 1}, type="shield", equipped=True),
            _item("item", "GP", quantity={"value": 40}),
        ],
    }
)
FOUNDRY_TABLE = json.dumps(
    {
        "name": "Fen",
        "formula": "1d4",
        "results": [{"range": [1, 3], "text": "@UUID[Actor.x]{Newt} [[1d6]]"}, {"range": [4, 4], "name": "Mist"}],
    }
)
FOUNDRY_HOARD = json.dumps(
    {"name": "Hoard", "formula": "", "results": [{"range": [0, 0], "weight": 35, "description": "[[1d6 * 100]] gp"}]}
)
EVERY = [text for name, text in dict(globals()).items() if name.isupper()]

_PIECES = re.compile(r"\w+|\W")
_ODDITIES = [
    "",
    "\n",
    "\t",
    "|",
    "0",
    "00",
    "-1",
    "9" * 30,
    "d0",
    "²",
    "٣",
    "%",
    "(",
    ")",
    '"',
    "null",
    "[]",
    "İ",
    "\0",
]


def mangled(random):
    """One of the texts, with a few of its words and marks lost, swapped or replaced."""
    pieces, other = (_PIECES.findall(random.choice(EVERY)) for _ in range(2))
    for _ in range(random.randint(1, 6)):
        at = random.randrange(len(pieces) + 1)
        pieces[at : at + random.choice((0, 1, 1, 5))] = [random.choice(random.choice((_ODDITIES, pieces, other)))]
    return "".join(pieces)
