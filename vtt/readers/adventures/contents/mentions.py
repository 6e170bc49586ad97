"""The creatures that a sentence names, and whether it says that they are here."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from vtt.readers.adventures.contents.creatures import DOUBTFUL, ROLES, UNLISTED, bestiary_keys, one_of, spelling, titled
from vtt.readers.adventures.contents.items import is_gear
from vtt.readers.adventures.contents.words import (
    ARTICLES,
    DEFINITE,
    DOINGS,
    NUMBERS,
    PREPOSITIONS,
    ROLL,
    count_of,
    is_grammar,
    is_verb,
    word_set,
)

_WORD = re.compile(rf"(?:{ROLL})\b|\d+(?:,\d{{3}})*(?:'|%|[a-wyz]+)?|[^\W\d_]+(?:'s?(?!\w))?|[,;:()×#]")
_LONGEST_NAME, _MOST_ADJECTIVES = 4, 3
_GROUPS = word_set(
    "band brood cabal clan clutch colony family flock gang group horde mob nest pack party patrol squad swarm tribe"
)
_SEVERAL = word_set("several some many few numerous dozens")
_MEASURES = word_set("room area level hex no # ft foot feet hd hp ac gp sp round rounds turn turns day days year years")
_SIZES = word_set("giant dire war cave undead skeletal")
_BEFORE_A_VERB = word_set("is are , who which that will also still now often always")
_LIKENESS = (
    r"statues?|statuettes?|figurines?|idols?|carvings?|paintings?|murals?|frescoe?s?|mosaics?|reliefs?|pictures?"
    r"|images?"
    r"|tapestr(?:y|ies)|portraits?|drawings?|engravings?|effig(?:y|ies)|illusions?|busts?|symbols?|sculptures?|shape"
    r"|form"
)
_REMAINS = (
    r"corpses?|bod(?:y|ies)|remains|bones|skulls?|heads?|skeletons?|carcass(?:es)?|hides?|pelts?|skins?|tracks|prints"
    r"|footprints|droppings|signs?|smell|stench|sounds?|tales?|stor(?:y|ies)|rumou?rs?|tomb|grave|size|husks?|eggs?"
)
_LIVING = word_set("ambush attack dwell feed guard inhabit live lurk nest patrol prowl roam roost sleep")
_SCENERY = (
    rf"{_LIKENESS}|others|characters|pcs|players|adventurers|shelves|sarcophagi|(?:door|gate|pillar|column|tower|trap"
    r"|barrel|crate|bed|bunk|table|chair|bench|coffin|cell|alcove|niche|lever|exit|pool|pit|urn|altar|room|stair|way"
    r"|tomb|cage|brazier|fountain|hut|tent|stone|tree|key|book|coin|piece|turn|round|charge|use|mile|day|hour)(?:e?s)?"
)
# Before a name, in its clause.
_NOT_HERE = re.compile(
    rf"\b(?:{_LIKENESS}|{_REMAINS}) of (?:(?!, and |, but |is |are |lies? )\S+ ){{0,7}}$|\b(?:{_LIKENESS}) (?:shows?"
    rf"|showing) "
    r"|\b(?:depict\w*|portray\w*|resembl\w+|(?:carved|painted|engraved|decorated|embroidered) (?:with|as|into|to))\b"
    r"|\b(?:dead|slain|stuffed|carved|painted|petrified|murdered|desiccated|mummified|lifeless|drowned|butchered|toy"
    r"|no|non|not|if|like|against|vs|than|as"
    r"|killed by|slain by|built by|made by|dug by|left by|used by|created by|eaten by|stolen by|taken by|fears?|hates?"
    r"|afraid of|about|attracts?|attracting|alerts?|warns?|summons?|(?:turns?|turned|transform\w*) \w* ?into)"
    r" (?:(?!and |but |, |are |is )\S+ ){0,3}$"
    r"|\b(?:once|formerly|used to|long ago|years ago|originally) (?!(?:the|a|they|it|inside|opened|disturbed)\b)"
    r"|\b(?:was|were) once\b"
    r"|\b(?:wandering|random encounter|chance .{0,150}encounter\w*)\b"
)
# After it.
_GONE = re.compile(
    r"^(?:\S+ ){0,2}(?:from|in|at|of) (?:the )?(?:(?:rooms?|areas?|hex|levels?) (?:[#\d]|[a-z]\b)|# ?\d"
    r"|[a-z]? ?\d+[a-z]?(?: [,;)]| will|$))"
    r"|^\( (?:see|from) (?:room|area|#|\d)|^(?:(?:lies?|lay|are|is|,|all|long|both|now|lying|\() )*(?:dead|slain"
    r"|carved|painted"
    r"|engraved|etched|embroidered)\b|^(?:once|used to|were|was|had|built|died|left|fled)\b"
)
_PRESENT = re.compile(
    r"\b(?:there (?:is|are)|contains?|holds?|houses?|home (?:to|of)|(?:lair|den|nest) of|(?:guarded|occupied|inhabited"
    r"|crewed|haunted|watched|attacked|patrolled|manned|protected) by|(?:infested|filled|crawling|swarming) with"
    r"|full of"
    r"|(?:inside|within|here) (?:is|are)|(?:monsters?|encounters?|occupants?|creatures?) :) (?:\S+ ){0,3}$"
)
_STIRS = re.compile(r"\b(?:attack|animat|ris(?:e|ing)|guard|lurk|ambush|awake|patrol|wield|armed|undead|haunt|shambl)")
_STILL = re.compile(r"\b(?:lies?|lying|lay|chained|shackled|manacled|slumped|crumbl\w+|scattered|cast\w*|sprawled)\b")


class Mention(Struct, frozen=True):
    name: str  # of one of them
    kind: str  # the spelling of the name that was known in it
    count: int | str | None
    is_plural: bool
    is_known: bool  # the bestiary or the adventure has its figures
    is_here: bool


def mentions(sentence: str, own: Mapping[str, object], stressed: tuple[str, ...] = ()) -> Iterator[Mention]:
    """`own` has the spellings of the adventure's own monsters."""
    words = _WORD.findall(re.sub(r'"[^"]{12,}"|\(s\)', " ", sentence.lower()))
    stranger = _listed_stranger(sentence)
    ones = [spelling(word) if word.isalpha() else "?" for word in words]
    at = 0
    while at < len(words):
        end, kind = _name_at(words, ones, at, own)
        if not kind and stranger and "".join(ones[at:]) == stranger:
            end, kind = len(words), stranger
        if not kind:
            at += 1
            continue
        start = at - (at > 0 and words[at - 1] in _SIZES)
        while end < len(words) and _continues(words, end):
            end += 1
        name = " ".join(word for word in words[start:end] if word != ",")
        if "," in words[at:end]:
            name = " ".join(reversed([one_of(part.strip()) for part in " ".join(words[at:end]).split(",")]))
        is_plural = any(one_of(word) != word for word in words[at:end]) or words[end - 1].endswith("folk")
        count, opener, first = _count_before(words, start)
        count = _count_after(words[end : end + 4]) or count
        if count == 1 and is_plural:
            count = None
        is_stressed = any(spelling(each).endswith(spelling(name)) and len(each) < len(name) + 20 for each in stressed)
        found = Mention(titled(name), kind, count, is_plural, kind in own or kind in bestiary_keys(), is_here=False)
        yield replace(
            found, is_here=_is_here(found, words[:first], opener, words[first:start], words[end:], is_stressed)
        )
        at = end


def _name_at(words: list[str], ones: list[str], at: int, own: Mapping[str, object]) -> tuple[int, str]:
    if words[at + 1 : at + 2] == [","] and at + 2 < len(words):
        inverted = ones[at + 2] + ones[at]  # "Beetles, Fire"
        if inverted in bestiary_keys() and words[at + 3 : at + 4] in ([], ["("]):
            return at + 3, inverted
        if ones[at] in UNLISTED and ones[at + 2] in bestiary_keys() and words[at + 3 : at + 4] == ["("]:
            return at + 1, ""  # "Lizards, Gecko (2)"
    for end in range(min(len(words), at + _LONGEST_NAME), at, -1):
        kind = "".join(ones[at:end])
        if kind in own or kind in bestiary_keys():
            return end, kind
    following = ones[at + 1 : at + 2]
    is_adjective = ones[at] == "giant" and following and (following[0] in UNLISTED or following[0] in bestiary_keys())
    is_creature = (ones[at] in UNLISTED and not is_adjective) or _is_a_stranger(words, at)
    return at + 1, ones[at] if is_creature else ""


def _listed_stranger(sentence: str) -> str:
    """A terse key gives a monster as just its number and its name, in capitals: "15 Tomb Grubs."."""
    found = re.fullmatch(r"(?:[\w ]{1,20}: )?(\S+) (?:[x×] )?((?:[A-Z][a-z-]+ ?){1,3})\.?", sentence)
    count = count_of(found[1].lower()) if found else None
    if not found or not count or any(spelling(word) in bestiary_keys() for word in found[2].split()):
        return ""
    last = found[2].split()[-1].lower()
    is_thing = re.fullmatch(_SCENERY, last) or is_gear(found[2]) or sentence.lower().startswith(("treasure", "loot"))
    return "" if is_thing or (count == 1) != (one_of(last) == last) else spelling(found[2])


def _is_a_stranger(words: list[str], at: int) -> bool:
    """Whatever "four mudlings" are, they are creatures if they lurk."""
    word, following = words[at], words[at + 1 : at + 2]
    if not following or following[0] not in _LIVING or is_grammar(word) or one_of(word) == word:
        return False
    return not re.fullmatch(_SCENERY, word) and _count_before(words, at)[0] not in (None, 1)


def _continues(words: list[str], at: int) -> bool:
    """Whether the name goes on, as in "orc guard" and "zombie wolves". In "an orc guards the door" it does not."""
    word, one = words[at], one_of(words[at])
    if one_of(words[at - 1]) != words[at - 1] or not (one in ROLES or one in UNLISTED or one in bestiary_keys()):
        return False
    following = words[at + 1] if at + 1 < len(words) else ""
    is_single = _count_before(words, at - 1)[0] == 1
    return not (word != one and is_verb(word) and (is_single or following in DEFINITE | ARTICLES))


def _count_before(words: list[str], start: int) -> tuple[int | str | None, str, int]:
    """The number, the word that opens the phrase, and where that stands."""
    for at in range(start - 1, max(-1, start - _MOST_ADJECTIVES - 4), -1):
        word, before = words[at], words[at - 1] if at else ""
        if count := count_of(word):
            if before in _MEASURES or words[at + 1] in _MEASURES:
                break
            if word == "dozen":
                count = 6 if "half" in words[max(0, at - 2) : at] else 12 * NUMBERS.get(before, 1)
            return count, word, at
        if word in ARTICLES:
            return 1, word, at
        if word in _SEVERAL or (word == "of" and before in _GROUPS):
            return None, "several", at - (word == "of")
        if word in DEFINITE:
            return None, "the", at
        joins = (word == "of" and before in ("pair", "couple", "trio", "score")) or (word == ")" and count_of(before))
        between_adjectives = word == "," and at < start - 1 and before.endswith(("y", "ed", "ing", "e", "l", "t"))
        is_doing = is_verb(word) and not word.endswith("ing") and word != "hidden"
        if not (joins or word == "×" or between_adjectives) and (is_grammar(word) or is_doing or one_of(word) != word):
            break
    return None, "", start


def _count_after(words: list[str]) -> int | str | None:
    """As in "Orcs (6)" and "orcs x6"."""
    found = re.match(
        rf"(?:\( (?:[x×] )?({ROLL}|\d+) [),;]|(?:[x×] |: (?=\S+(?: [(,;]|$)))({ROLL}|\d+)\b)", " ".join(words)
    )
    return count_of(found[1] or found[2]) if found else None


def _is_here(
    found: Mention, lead: list[str], opener: str, adjectives: list[str], after: list[str], is_stressed: bool
) -> bool:
    clause = " ".join([*lead[-40:], *adjectives, ""]).rpartition("; ")[2]
    tail, following = " ".join(after[:12]), after[0] if after else ""
    if _NOT_HERE.search(clause) or _GONE.match(tail):
        return False
    is_several = found.count not in (None, 1)
    if not found.is_plural and following and not is_grammar(following):
        # "A goblin dagger" and "three orc skulls" are things.
        is_predicate = following.endswith(("s", "ing", "ed", "ly")) and not re.fullmatch(_LIKENESS, following)
        if is_several or not (is_predicate or following in ("asleep", "hidden", "bound")):
            return False
        if following.endswith("s") and not is_verb(following) and opener not in ARTICLES and found.count != 1:
            return False
    doing = next((word for word in after[:4] if not word.endswith("ly") and word not in _BEFORE_A_VERB), "")
    acts = is_verb(doing, DOINGS) or bool(re.match(r"(?:is|are) (?:here|inside|asleep|hidden)|here", tail))
    is_placed = bool(_PRESENT.search(clause))
    if not found.is_known and not (
        is_several or acts or (len(lead) < 3 and opener == "one") or is_placed or (is_stressed and following != ":")
    ):
        return False
    is_doubtful = spelling(found.name) in DOUBTFUL or found.name.endswith(" Skeleton")
    if is_doubtful and not is_stressed:
        whole = f"{clause} {' '.join(after)}"
        is_counted = is_several and not _STILL.search(whole) and found.kind not in ("medium", "noble")
        governed = lead[-1:] and lead[-1] in PREPOSITIONS and not is_placed
        is_named = bool(opener) and not governed and (bool(_STIRS.search(whole)) and (acts or is_placed or is_several))
        if not (is_counted or is_named or (found.count and following == "(")):
            return False
    if found.count or is_stressed:
        return True
    is_subject = not lead or lead[-1] in (",", ":", ";", "and", ")") or not lead[-1].isalpha()
    if opener == "several" and not _GROUPS.isdisjoint(adjectives) and set(lead) <= ARTICLES:
        return True
    if opener == "the":
        return (
            is_placed
            or (following in ("within", "inside", "here") and not found.is_plural)
            or (acts and is_subject and "will" not in after[:2] and "if" not in lead)
        )
    stands_alone = is_subject and following in ("", "at", "in", "with") and len(lead) < 3 and ":" not in lead[1:]
    if not lead and not opener and (not after or (not found.is_plural and is_verb(following))):
        return True
    return is_placed or (acts and (is_subject or opener == "several")) or (stands_alone and not found.is_plural)
