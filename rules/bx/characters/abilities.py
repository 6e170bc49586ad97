"""What ability scores give."""

from bisect import bisect_left

from rules.state.bx import Ability, Adventurer, CharacterClass

ABILITIES: tuple[Ability, ...] = ("str", "int", "wis", "dex", "con", "cha")
_BAND_TOPS = (3, 5, 8, 12, 15, 17)


def _band(score: int) -> int:
    return bisect_left(_BAND_TOPS, score)


def modifier(score: int) -> int:
    return _band(score) - 3


def open_doors(strength: int) -> int:
    return max(1, _band(strength) - 1)


def extra_languages(intelligence: int) -> int:
    return max(0, modifier(intelligence))


def reactions(charisma: int) -> int:
    return (-2, -1, -1, 0, 1, 1, 2)[_band(charisma)]


def most_retainers(charisma: int) -> int:
    return _band(charisma) + 1


def loyalty(charisma: int) -> int:
    return _band(charisma) + 4


def xp_percent(sheet: Adventurer, character_class: CharacterClass) -> int:
    if len(character_class.prime) == 1:
        return (-20, -20, -10, 0, 5, 10, 10)[_band(sheet.abilities[character_class.prime[0]])]
    for percent, minimums in character_class.xp_bonus:
        if all(sheet.abilities[ability] >= least for ability, least in minimums.items()):
            return percent
    return 0


def unmet(character_class: CharacterClass, scores: dict[Ability, int]) -> str:
    return ", ".join(f"{ability.upper()} {n}" for ability, n in character_class.requires.items() if scores[ability] < n)
