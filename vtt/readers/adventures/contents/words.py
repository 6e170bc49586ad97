"""The words by which a key's English is read."""

import re
from functools import lru_cache

from vtt.readers.numbers import dice


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "dozen": 12, "score": 20}
NUMBERS |= {"pair": 2, "couple": 2, "both": 2, "twin": 2, "trio": 3, "lone": 1, "single": 1, "solitary": 1}
UNITS = _COUNTING.split()[:9]
ROLL = r"\d{0,2}d\d{1,3}(?:[+-]\d{1,2}(?!\d))?|\d{1,2}-\d{1,3}"
ARTICLES = word_set("a an another")
DEFINITE = word_set("the this that these those his her its their each every any all")
PREPOSITIONS = word_set(
    """about above across against along among amongst around as at atop before behind below beneath beside between
    beyond by for from in inside into like near of off on onto out outside over through to towards under underneath up
    upon with within without"""
)
AUXILIARIES = word_set("is are was were be been has have had will would can could may might must should do does did")
JOINING = word_set(
    """and or but nor plus if when while unless because so then than who whom whose which where here there also only
    just not no never always usually often currently still now it they he she them him you"""
)
# What a creature does in a room, without the final s.
DOINGS = word_set(
    """ambush animate appear argue attack await awaken block burst camp charge chant cling cook cower crawl crouch
    dance defend doze drink drop dwell eat emerge feast feed fight float fly gamble gnaw guard hang haunt hide hover
    hunt infest inhabit keep kneel lair leap live loiter lounge lurk make nest occupy pace patrol perch play pounce pray
    protect prowl reside rest rise roam roost rummage scurry search shamble sit sleep slither slumber snore spring stalk
    stand swim swoop tend use wait wander watch work"""
)
# What a thing does, or has done to it.
HOLDINGS = word_set(
    """bear carry carries contain conceal cover find found hold held include lie lies lay reveal wear worn wield yield
    see house own hidden"""
)
_GRAMMAR = ARTICLES | DEFINITE | PREPOSITIONS | AUXILIARIES | JOINING


@lru_cache(maxsize=8_192)
def is_verb(word: str, verbs: frozenset[str] = DOINGS | HOLDINGS) -> bool:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub(r"(.)\1?ing$", r"\1", word))
    return not verbs.isdisjoint((*forms, re.sub("ing$", "e", word)))


def is_grammar(word: str) -> bool:
    """Whether it can be no part of a name."""
    return word in _GRAMMAR or not word[:1].isalpha()


@lru_cache(maxsize=8_192)
def count_of(word: str) -> int | str | None:
    if word.isdecimal():
        return int(word) if len(word) < 4 and int(word) and word[0] != "0" else None
    tens, _, unit = word.partition("-")
    if tens.endswith("ty") and tens in NUMBERS and unit in UNITS:
        return NUMBERS[tens] + NUMBERS[unit]
    return dice(word) if re.fullmatch(ROLL, word) else NUMBERS.get(word)
