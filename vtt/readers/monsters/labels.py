"""What each game calls the lines of a stat block."""

import re

# By field: its abbreviations, then its names in full. The fields from `special attacks` on are kept as notes.
_LABELS = {
    "ac": ("AC", r"Armou?r Class"),
    "aac": ("AAC", r"Ascending (?:AC|Armou?r Class)"),
    "hd": ("HD", r"Hit Di(?:ce|e)"),
    "hp": (r"hps?|h\.p\.", r"Hit Points"),
    "attacks": (
        r"# ?ATT?K?S?|No\.? ?Att?|Att?ks?|Att|(?-i:AT|(?<=[,;] )At|^At$)",
        r"(?:No\.? of |Number of |# of )?Attacks?",
    ),
    "damage": (
        r"(?:Dmg|Dam)(?:\.? ?/ ?At(?:tack|t|k)?s?)?|D/ATT?|(?-i:DG|DM(?=:? \d|$)|D(?!%|\d+\b(?!-\d)))",
        r"Damage(?: ?/ ?Attacks?| per Attack)?",
    ),
    "thac0": (r"THAC[0O]", r"To Hit"),
    "bonus": (r"(?-i:AB)", r"Attack Bonus"),
    "move": (r"MV", r"Move(?:ment)?(?: Rate)?|(?-i:Speed|SPEED)"),
    "saves": (r"SV|(?-i:Saves?|SAVE)(?: as)?", r"Saving Throws?|Saves?(?: As)?"),
    "morale": (r"ML", r"Morale"),
    "xp": (r"(?:CL/)?XP|x\.p\.", r"(?:(?:Challenge )?Level/)X\.?P\.?(?: Value)?|X\.?P\.? Value|Experience(?: Points)?"),
    "appearing": (
        r"(?-i:NA)|#App|#Enc",
        r"(?:No\.?|Number|#) (?:Appearing|Enc(?:ountered|\.)?)|(?-i:Enc(?:ounters)?)(?= \d+d|$)",
    ),
    "treasure": (r"(?-i:TT|HC)", r"Treasure(?: Type)?|Hoard Class"),
    "alignment": (r"(?-i:AL)", r"Alignment"),
    "special attacks": (r"(?-i:SA)", r"Special Attacks?"),
    "special defences": (r"(?-i:SD)", r"Special Defen[cs]es?"),
    "special": ("", r"Special(?: Abilities)?(?=:|$)"),
    "magic resistance": (r"(?-i:MR)", r"Magic Resistance"),
    "size": (r"(?-i:SZ)", r"Size"),
    "intelligence": (r"(?-i:Int)", r"Intelligence"),
    "frequency": ("", r"Frequency"),
    "in lair": ("", r"% in Lair"),
    "psionics": ("", r"Psionic Ability"),
    "terrain": ("", r"(?:Climate/)?Terrain"),
    "climate": ("", r"Climate"),
    "organisation": ("", r"Organi[sz]ation"),
    "activity": ("", r"Activity Cycle"),
    "diet": ("", r"Diet"),
}
_FIELDS = {field: re.compile("|".join(filter(None, names)), re.I) for field, names in _LABELS.items()}
_SHORT, _LONG = ("|".join(filter(None, names)).replace(" ?", r"\s?") for names in zip(*_LABELS.values(), strict=True))
_PLACINGS = (
    # Prose has these words too, so a name in full needs the start of a line, a colon or a figure.
    rf"^(?:{_LONG})(?=[:\s])",
    rf"(?<![\w#/'])(?:{_LONG})(?= ?[:=])",
    rf"(?<![\w#/'])(?:(?<!\d )|(?=(?-i:[A-Z][a-z])))(?:{_LONG})(?= -?\d)",
    r"(?<=[;,] )(?=(?-i:[A-Z]))(?:Attacks?|Alignment|Damage)(?= \w)",
    rf"(?<=[;,] )(?=(?-i:[A-Z]))(?:{_LONG})(?=\n-?\d)",
    # In Cairn, armour of up to 3 is taken off damage, and elsewhere the word heads what a creature wears.
    r"(?P<armour>(?-i:A)rmou?r)(?=:? (?:[4-9]|[12]\d)\b(?! ?[cegps]p))",
    # Nor is an abbreviation a label in "By HD" or "4 hp".
    rf"(?<![\w#/'-])(?<!\bby )(?<!\bper )(?!(?<=\d )(?:hp|xp|hd)\b(?!:| ?\d))(?:{_SHORT})(?=[:=\s]|\. ?\d|-?\d)",
)
LABEL = rf"(?<!\w)(?=[a-z#%])(?P<label>{'|'.join(_PLACINGS)})"


def field_found(found: re.Match[str]) -> str:
    """The field of a match of `LABEL`."""
    return "ac" if found["armour"] else field_of(found["label"])


def field_of(label: str) -> str:
    """The field that a label names; empty if it names none."""
    label = " ".join(label.split()).rstrip(":")
    return next((field for field, names in _FIELDS.items() if names.fullmatch(label)), "")
