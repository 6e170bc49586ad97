"""The words by which authors tell one part of an adventure from another."""

import re


def _any(words: str, before: str = r"\b") -> re.Pattern[str]:
    return re.compile(rf"{before}(?:{'|'.join(words.split())})(?:e?s)?\b".replace("_", " "), re.I)


_STOREY = r"(?:sub-?)?level|floor|stor[e]?y|deck|tier"
_ORDINAL = r"first|second|third|fourth|fifth|sixth|ground|"
_ORDINAL += r"upper|lower|middle|top|bottom|main|surface|basement|cellar|\d+(?:st|nd|rd|th)"
LEVEL = re.compile(
    rf"(?i)\b(?:(?:{_STOREY}|part|chapter|section|map) (?:\d+[a-z]?|[IVX]+|'?[A-Z]|one|two|three|four|five|six)"
    rf"|(?:{_ORDINAL}) (?:{_STOREY})|dungeon level)\b"
)
LEVEL_ALONE = re.compile(rf"(?=[A-Z\d])(?i:(?:dungeon |the )?{LEVEL.pattern[4:]})(?: ?[-–—:] ?[^.,;]{{1,50}})?")
PLACE = _any("""
    room chamber hall hallway corridor passage passageway tunnel cave cavern grotto crypt tomb vault cell cellar stair
    stairway staircase stairwell entrance entry entryway exit gate gatehouse door doorway shrine temple chapel altar
    lair den nest pit pool well bridge tower kitchen library barrack armou?ry storeroom storage pantry study workshop
    laboratory bedroom quarter courtyard garden gallery foyer antechamber alcove ceiling wall floor throne prison
    sarcophagus statue fountain ruin village camp inn tavern hut house lake river forest island clearing shaft mine
    loft store attic basement dormitory refectory sanctum forge stable dock lounge parlou?r office guardroom closet
    chasm catacomb arena roof ledge lobby sewer bedchamber treasury vestibule cistern swamp grove road keep castle
    """)
# What a terse key says in place of describing its rooms.
STOCK = re.compile(r"\b(?:Empty|Trap|(?:Encounter|Monster|Treasure):|[Tt]his area|\d+' ?[x×] ?\d+')")
ENTRANCE = _any("entrance entry entryway approach outside exterior")
KEY_TITLE = _any("key keyed rooms areas locations room_description points_of_interest hexes")
# A title that says no more than that the key comes next.
BARE_KEY_TITLE = re.compile(
    r"(?i)(?:(?:the|map|dungeon|room|area|hex|encounter|location|keyed|key|to|description|and)(?:e?s)?\b\W*)+"
)
LIST_TITLE = _any("""
    rumou?r wandering random encounter hook event table contents legend clue timeline step objective goal secret
    question reaction effect result loot treasure name weather omen complication rule tip note pregen reference
    """)
ROOM_PART = _any(
    """treasure loot trap monster creature development tactic exit door secret feature description encounter npc
    reward hazard read.aloud boxed_text note gm dm referee detail occupant content puzzle combat stat action trait
    reaction roleplaying search clue light""",
    before=r"^\W*",
)
BACK_MATTER = _any("""
    appendix appendices conclusion concluding aftermath epilogue ending wrap(?:ping)?.up credit licen[cs]e open_game
    bestiary new_monster new_magic magic_items new_spell handout acknowledge?ment further_adventure pre-?gen\\w*
    wandering random_encounter rumou?r afterword
    """)
FRONT_PART = _any(
    r"intro\w* background overview summary contents points_of_interest gm_note title author \d+\.\s\w+", before="^"
)
# How the steps of a procedure and the chapters of a rule book are headed.
RULE_TITLE = _any(
    """choose roll determine decide select pick note record buy calculate create declare resolve describe generate
    assign adjust add repeat write draw stock make name introduction overview combat initiative movement character
    spell magic experience saving encumbrance equipment morale ability abilities alignment class attack damage healing
    time turn round surprise rule exploration advancement dice hit_point armou?r_class retainer glossary""",
    before=r"^\W*",
)
PROCEDURE = _any("sequence procedure checklist how_to order_of step_by_step")
DIE = re.compile(r"(?i)(?<![a-z\d])(\d?)d(\d{1,3}|%)(?![a-z\d])")
DIE_SIZES = (4, 6, 8, 10, 12, 20, 30, 100)
_FIGURE = re.compile(
    r"\b(?:AC|HD|THAC0|ML|MV|Armou?r Class|Hit Dice|Morale)\b[\s:*|]{0,8}-?\d|\b\d+ (?:HP|STR|DEX|WIL)\b|\bHP:? \d"
)


def has_figures(text: str) -> bool:
    """Whether a stat block's figures are in it."""
    return bool(_FIGURE.search(text))


def is_stat_block(text: str) -> bool:
    """Whether it has figures before it has a sentence."""
    figure = _FIGURE.search(text)
    return bool(figure and figure.start() < 70 and not re.search(r"[a-z]{2}[.!?]\s+\S", text[: figure.start()]))
