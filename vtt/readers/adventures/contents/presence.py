"""Whether a creature that a sentence names is in the room, or is dead, carved or somewhere else."""

import re

from msgspec import Struct

from vtt.readers.adventures.contents.creatures import DOUBTFUL, spelling
from vtt.readers.adventures.contents.words import ARTICLES, DOINGS, PREPOSITIONS, is_grammar, is_verb, word_set

GROUPS = word_set(
    "band brood cabal clan clutch colony family flock gang group horde mob nest pack party patrol squad swarm tribe"
)
_BEFORE_A_VERB = word_set("is are , who which that will also still now often always")
LIKENESS = (
    r"statues?|statuettes?|figurines?|idols?|carvings?|paintings?|murals?|frescoe?s?|mosaics?|reliefs?|pictures?"
    r"|images?"
    r"|tapestr(?:y|ies)|portraits?|drawings?|engravings?|effig(?:y|ies)|illusions?|busts?|symbols?|sculptures?|shape"
    r"|form"
)
_REMAINS = (
    r"corpses?|bod(?:y|ies)|remains|bones|skulls?|heads?|skeletons?|carcass(?:es)?|hides?|pelts?|skins?|tracks|prints"
    r"|footprints|droppings|signs?|smell|stench|sounds?|tales?|stor(?:y|ies)|rumou?rs?|tomb|grave|size|husks?|eggs?"
)
# Before a name, in its clause.
_NOT_HERE = re.compile(
    rf"\b(?:{LIKENESS}|{_REMAINS}) of (?:(?!, and |, but |is |are |lies? )\S+ ){{0,7}}$"
    rf"|\b(?:{LIKENESS}) (?:\S+ ){{0,4}}(?:shows?"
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
    r"|^\( (?:see|from) (?:room|area|#|\d)|^(?:(?:lies?|lay|are|is|,|all|long|both|now|lying|\() )*"
    r"(?:dead(?! \w+s \))|slain"
    r"|carved|painted"
    r"|engraved|etched|embroidered)\b|^(?:once|used to|were|was|had|built|died|left|fled)\b"
)
_PRESENT = re.compile(
    r"\b(?:there (?:is|are)|contains?|holds?|houses?|home (?:to|of)|(?:lair|den|nest) of|(?:guarded|occupied|inhabited"
    r"|crewed|haunted|watched|attacked|patrolled|manned|protected) by|(?:infested|filled|crawling|swarming) with"
    r"|full of"
    r"|(?:inside|within|here) (?:is|are)|(?:monsters?|encounters?|occupants?|creatures?|here) :|monsters? ,)"
    r" (?:\S+ ){0,3}$"
)
_AT_HOME = re.compile(r"^(?:\w+s )?(?:in )?(?:this (?:room|chamber|cave|hall|area)|here)\b")
_STIRS = re.compile(r"\b(?:attack|animat|ris(?:e|ing)|guard|lurk|ambush|awake|patrol|wield|armed|undead|haunt|shambl)")
_STILL = re.compile(r"\b(?:lies?|lying|lay|chained|shackled|manacled|slumped|crumbl\w+|scattered|cast\w*|sprawled)\b")


class Mention(Struct, frozen=True):
    name: str  # of one of them
    kind: str  # the spelling of the name that was known in it
    count: int | str | None
    is_plural: bool
    is_known: bool  # the bestiary or the adventure has its figures
    is_here: bool


def _only_adjectives(words: list[str]) -> bool:
    return len(words) < 3 and not any(is_grammar(each) or is_verb(each) or each.endswith("ing") for each in words)


def is_here(
    found: Mention, lead: list[str], opener: str, adjectives: list[str], after: list[str], is_stressed: bool
) -> bool:
    clause = " ".join([*lead[-40:], *adjectives, ""]).rpartition("; ")[2]
    tail, following = " ".join(after[:12]), after[0] if after else ""
    if _NOT_HERE.search(clause) or _GONE.match(tail):
        return False
    is_several = found.count not in (None, 1)
    if not found.is_plural and following and not is_grammar(following) and not (is_stressed and following[-1] == "s"):
        # "A goblin dagger" and "three orc skulls" are things.
        is_predicate = following.endswith(("s", "ing", "ed", "ly")) and not re.fullmatch(LIKENESS, following)
        if is_several or not (is_predicate or following in ("asleep", "hidden", "bound")):
            return False
        if following.endswith("s") and not is_verb(following) and opener not in ARTICLES and found.count != 1:
            return False
    doing = next((word for word in after[:4] if not word.endswith("ly") and word not in _BEFORE_A_VERB), "")
    acts = is_verb(doing, DOINGS) or bool(re.match(r"(?:is|are) (?:here|inside|asleep|hidden)|here", tail))
    is_placed = bool(_PRESENT.search(clause))
    governed = bool(lead) and lead[-1] in PREPOSITIONS and not is_placed
    # A terse key needs no verb: "Hungry wight (once the abbot)."
    is_noted = not (opener or found.is_plural) and following in ("", "(", "and") and _only_adjectives(lead)
    is_one = found.count == 1 and not governed
    if not found.is_known and not (
        is_several or acts or is_one or is_noted or is_placed or (is_stressed and following != ":")
    ):
        return False
    is_doubtful = spelling(found.name) in DOUBTFUL or found.name.endswith(" Skeleton")
    if is_doubtful and not is_stressed:
        whole = f"{clause} {' '.join(after)}"
        is_counted = (
            (is_several or opener in ("one", "1"))
            and not _STILL.search(whole)
            and found.kind not in ("medium", "noble")
        )
        is_named = bool(opener) and not governed and (bool(_STIRS.search(whole)) and (acts or is_placed or is_several))
        if not (is_counted or is_named or (found.count and following == "(")):
            return False
    if found.count or is_stressed or is_noted:
        return True
    is_subject = not lead or lead[-1] in (",", ":", ";", "and", ")") or not lead[-1].isalpha()
    if opener == "several" and not GROUPS.isdisjoint(adjectives) and set(lead) <= ARTICLES:
        return True
    if opener == "the":
        if not found.is_plural and "if" not in lead and _AT_HOME.search(tail) and (is_subject or "pet" in adjectives):
            return True
        return (
            is_placed
            or (following in ("within", "inside", "here") and not found.is_plural)
            or (acts and is_subject and "will" not in after[:2] and "if" not in lead)
        )
    stands_alone = is_subject and following in ("", "at", "in", "with") and len(lead) < 3 and ":" not in lead[1:]
    if not lead and not opener and (not after or (not found.is_plural and is_verb(following))):
        return True
    return is_placed or (acts and (is_subject or opener == "several")) or (stands_alone and not found.is_plural)
