"""The creatures that a sentence names, and how many of each."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from vtt.readers.adventures.contents.creatures import ROLES, UNLISTED, bestiary_keys, one_of, spelling, titled
from vtt.readers.adventures.contents.items import is_gear
from vtt.readers.adventures.contents.presence import GROUPS, LIKENESS, Mention, is_here
from vtt.readers.adventures.contents.words import (
    ARTICLES,
    DEFINITE,
    NUMBERS,
    ROLL,
    UNITS,
    count_of,
    is_grammar,
    is_verb,
    word_set,
)

_WORD = re.compile(
    rf"(?:{ROLL}|(?:twen|thir|for|fif|six)ty-(?:{'|'.join(UNITS)}))\b|(?:one|two|three|four|six|eight|\d)-[a-z]+ed\b|\d+(?:,\d{{3}})*(?:'|%|[a-wyz]+)?"
    r"|[^\W\d_]+(?:'s?(?!\w))?|[,;:()×#]"
)
_CAPITALISED = re.compile(r"\b(\w+) ((?:[A-Z][A-Za-z-]+ ){0,2}[A-Z][A-Za-z]+)\b(?! of\b|'| \(?(?:worth|\d+ ?gp))")
_LONGEST_NAME, _MOST_ADJECTIVES = 4, 3
_ADJECTIVE_ENDS = ("y", "ed", "ing", "ous", "young", "old", "large", "huge", "small", "ancient")
_SEVERAL = word_set("several some many few numerous dozens")
_MEASURES = word_set("room area level hex no # ft foot feet hd hp ac gp sp round rounds turn turns day days year years")
_SIZES = word_set("giant dire war cave undead skeletal leader")

_COMPOUND = re.compile(
    r"(?!forebear|townsfolk|kinfolk)\w{3,}(?:hound|spider|beetle|serpent|snake|worm|demon|wolf|bear|golem|folk|warrior)"
)
_TRADE = re.compile(r"\w+(?:eer|ist|[^u]man|(?:ish|ipp|igg|ling|row|lay|ak|pick|tch|arm|ast|ill)er)")  # goblin diggers
_LIVING = word_set(
    """ambush argue attack chant cower crawl crouch doze drink dwell eat feast feed fight gamble gnaw guard haunt hunt
    inhabit lair live loiter lurk nest patrol pray prowl reside roam roost rummage scurry shamble sleep slither slumber
    snore stalk swim wander"""
)
_STIRRING = word_set("animated crawling living shambling walking")
_STIRRED = word_set("armor armour claw corpse dead furniture hand statue sword tree vine")
_DECLARING = re.compile(r"(?:monsters?|encounters?|occupants?|creatures?) ?:")
_DECLARED = re.compile(
    rf"(?:[:,;]| and) \(?(?:{ROLL}|\d+)\)? (?:[x×] )?((?:[a-z-]+ ){{0,3}}[a-z]+)(?= ?[(,.;]| and |$)"
)
_BUSY = re.compile(r"asleep|(?:sleep|feed|lurk|hid|guard|eat|wait|argu|play|nest|fight|pray|work|dig|patroll)g?ing")
_HOUSED = re.compile(
    r"(?:(?:nest|lair|den|home|pack|tribe|band) (?:of|to)|(?:guarded|inhabited|occupied) by)(?: \S+){1,3}$"
)
_HOLDS = re.compile(r"\b(?:contains|holds|houses|home to|lair of|there are|here are|(?:guarded|inhabited) by)$")
_LIVES = re.compile(
    r"(?:(?:has|is) .{0,120}\bit )?(?:\w+ly |now )?(?:lairs|lurks|dwells|lives|sleeps|slumbers|nests|roosts|prowls"
    r"|inhabits|resides|makes its (?:lair|home|nest))\b"
)
_VAGUE = word_set("danger darkness evil family fish more other presence secret smell something stench thing")
_SCENERY = (
    rf"{LIKENESS}|others|characters|pcs|players|adventurers|shelves|sarcophagi|(?:door|gate|pillar|column|tower|trap"
    r"|barrel|crate|bed|bunk|table|chair|bench|coffin|cell|alcove|niche|lever|exit|pool|pit|urn|altar|room|stair|way"
    r"|tomb|cage|brazier|fountain|hut|tent|stone|tree|key|book|coin|piece|turn|round|charge|use|mile|day|hour|yard"
    r"|dart|spear|spike|arrow|item|spell|scroll|level|attack|hit|wound|target|victim)(?:e?s)?"
)
# Counted in many a room, though in capitals or after "Monsters:" any of them may be alive.
_EVERYDAY = word_set(
    """arch archway arm bedroll block boat bodie bone bookcase bottle bowl building button candle chain chamber
    chance copper corner corpse corridor cot cp cup dagger damage desk dmg doorway dose egg electrum entrance ep
    eye floor gem goblet gold gp hallway hand head hole house inch jar keyhole lamp lb leg meter metre minute
    mirror month opening option passage passageway path pedestal pile plate platinum point potion pound pp
    question rack ration ring row rug rune sconce second set shaft side silver skull slab slot sp square stack
    staircase step stool storey storie story sword throne time torch total tunnel vial wall weapon week window
    word xp"""
)


def words_of(sentence: str) -> list[str]:
    """Without what is spoken or inscribed."""
    return _WORD.findall(re.sub(r'"[^"]{12,}"|\(s\)', " ", sentence.lower()))


def mentions(sentence: str, own: Mapping[str, object], stressed: tuple[str, ...] = ()) -> Iterator[Mention]:
    """`own` has the spellings of the adventure's own monsters."""
    words = words_of(sentence)
    stranger = _listed_stranger(sentence)
    ones = [spelling(word) if word.isalpha() else "?" for word in words]
    capitalised = _capitalised(sentence)
    declared = tuple(_DECLARED.findall(sentence.lower())) if _DECLARING.match(sentence.lower()) else ()
    stressed += capitalised + declared
    at = 0
    while at < len(words):
        end, kind = _name_at(words, ones, at, own)
        if not kind and (size := _marked_stranger(words, at, capitalised, declared, own)):
            end, kind = at + size, "".join(ones[at : at + size])
        is_odd = not kind and (_is_oddly_plural(words, at) or _lives_alone(words, at))
        if is_odd:
            end, kind = at + 1, ones[at]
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
        count = _count_after(words[end : end + 4], opens=not first and not count) or count
        if count == 1 and is_plural:
            count = None
        is_stressed = any(spelling(each).endswith(spelling(name)) and len(each) < len(name) + 20 for each in stressed)
        is_plural = is_plural or (is_odd and count != 1)
        found = Mention(titled(name), kind, count, is_plural, kind in own or kind in bestiary_keys(), is_here=False)
        yield replace(
            found, is_here=is_here(found, words[:first], opener, words[first:start], words[end:], is_stressed)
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
    if words[at] in _STIRRING and _STIRRED.intersection(following):
        return at + 2, ones[at] + following[0]
    is_adjective = ones[at] == "giant" and following and (following[0] in UNLISTED or following[0] in bestiary_keys())
    is_creature = (
        (ones[at] in UNLISTED and not is_adjective) or _is_a_stranger(words, at) or bool(_COMPOUND.fullmatch(ones[at]))
    )
    is_creature = is_creature or bool(re.fullmatch(r"(?!abdo|speci|regi)\w{3,}men", words[at]))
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


def _capitalised(sentence: str) -> tuple[str, ...]:
    """Authors without bold type set a counted monster in capitals: "a nest of five MIRE GRUBS"."""
    if sentence.isupper() or sentence.istitle():
        return ()
    found = _CAPITALISED.findall(sentence)
    return tuple(name.lower() for before, name in found if count_of(before.lower()) or before.lower() in ARTICLES)


def _marked_stranger(
    words: list[str], at: int, capitalised: tuple[str, ...], declared: tuple[str, ...], own: Mapping[str, object]
) -> int:
    """How many words its name has. Whatever is counted after "Monsters:" is `declared` to be one."""
    for name in map(str.split, capitalised + declared):
        is_counted = one_of(name[-1]) != name[-1] and count_of(words[at - 1])
        if words[at : at + len(name)] != name or not (is_counted or " ".join(name) in declared):
            continue
        is_known = any(each in own or each in bestiary_keys() or each in UNLISTED for each in map(spelling, name))
        is_known = is_known or spelling("".join(name)) in own or spelling("".join(name)) in bestiary_keys()
        if not (is_known or _is_a_thing(name[-1]) or words[at - 2] in DEFINITE | _MEASURES):
            return len(name)
    return 0


def _is_a_thing(word: str) -> bool:
    return bool(re.fullmatch(_SCENERY, word)) or word in _MEASURES or is_gear(word)


def is_everyday(word: str) -> bool:
    return _is_a_thing(word) or one_of(word) in _EVERYDAY or word in ("more", "other", "others")


def _is_a_stranger(words: list[str], at: int) -> bool:
    """Whatever "four mudlings" are, they are creatures if they lurk."""
    word, following = words[at], words[at + 1 : at + 2]
    is_rolled = at and re.fullmatch(r"\d?d\d+(?:\+\d)?", words[at - 1]) and _ends_clause(following)
    if is_grammar(word) or one_of(word) == word:
        return False
    if not (is_rolled or _LIVING.intersection(following)):
        is_busy = following == ["are"] and bool(_BUSY.match(" ".join(words[at + 2 : at + 3])))
        is_busy = is_busy or words[at + 1 : at + 3] in (["stand", "guard"], ["keep", "watch"], ["stand", "watch"])
        is_housed = _HOUSED.search(" ".join(words[max(0, at - 5) : at])) and _ends_clause(following)
        if not (is_busy or is_housed) or _is_a_thing(word):
            return False
    if is_rolled and (
        is_gear(word) or word in _MEASURES or re.search(r"(?:minute|week|month|point|time|dose)s|hp", word)
    ):
        return False
    return not re.fullmatch(_SCENERY, word) and _count_before(words, at)[0] not in (None, 1)


def _is_oddly_plural(words: list[str], at: int) -> bool:
    """Things take an s in the plural. What is counted without one, and is there, is a creature: "holds 5 grell"."""
    word, following = words[at], words[at + 1 : at + 2]
    if not (at and count_of(words[at - 1]) not in (None, 1)) or one_of(word) != word or not _could_live(word):
        return False
    is_held = _HOLDS.search(" ".join(words[max(0, at - 4) : at - 1])) and following in ([], [","], [";"], ["who"])
    is_listed = following == [","] and words[at + 2 : at + 3] and words[at + 2].endswith(_ADJECTIVE_ENDS)
    return bool(_LIVING.intersection(following) or (is_held and not is_listed and not word.endswith(_ADJECTIVE_ENDS)))


def _lives_alone(words: list[str], at: int) -> bool:
    """Whatever "a grell" is, it is a creature if it lairs."""
    if ARTICLES.isdisjoint(words[max(0, at - 3) : at]) or not _LIVES.match(" ".join(words[at + 1 : at + 25])):
        return False
    return one_of(words[at]) == words[at] and _could_live(words[at]) and _count_before(words, at)[0] == 1


def _could_live(word: str) -> bool:
    return word.isalpha() and not (is_grammar(word) or is_everyday(word) or word in GROUPS | _VAGUE or count_of(word))


def _ends_clause(following: list[str]) -> bool:
    return not following or following[0] in (",", ";", "and", "with", "(")


def _continues(words: list[str], at: int) -> bool:
    """Whether the name goes on, as in "orc guard" and "zombie wolves". In "an orc guards the door" it does not."""
    word, one = words[at], one_of(words[at])
    if one_of(words[at - 1]) != words[at - 1]:
        return False
    if not (one in ROLES or one in UNLISTED or one in bestiary_keys()):
        return bool(_TRADE.fullmatch(one)) and not (is_grammar(word) or is_verb(word) or _is_a_thing(word))
    following = words[at + 1] if at + 1 < len(words) else ""
    is_single = _count_before(words, at - 1)[0] == 1
    return not (word != one and is_verb(word) and (is_single or following in DEFINITE | ARTICLES))


def _count_before(words: list[str], start: int) -> tuple[int | str | None, str, int]:
    """The number, the word that opens the phrase, and where that stands."""
    for at in range(start - 1, max(-1, start - _MOST_ADJECTIVES - 4), -1):
        word, before = words[at], words[at - 1] if at else ""
        if count := count_of(word):
            if words[at + 1] in ("headed", "armed", "legged", "eyed", "horned") and (
                before in ARTICLES or words[at - 2] in ARTICLES
            ):
                return 1, "a", at - 1 - (before not in ARTICLES)
            if before in _MEASURES or words[at + 1] in _MEASURES:
                break
            if word == "dozen":
                count = 6 if "half" in words[max(0, at - 2) : at] else 12 * NUMBERS.get(before, 1)
            return count, word, at
        if word in ARTICLES:
            return 1, word, at
        if word in _SEVERAL or (word == "of" and before in GROUPS):
            return None, "several", at - (word == "of")
        if word in DEFINITE:
            return None, "the", at
        joins = (word == "of" and before in ("pair", "couple", "trio", "score")) or (word == ")" and count_of(before))
        between_adjectives = word == "," and at < start - 1 and before.endswith(("y", "ed", "ing", "e", "l", "t"))
        between_adjectives = between_adjectives or (
            word == "and" and at > 1 and words[at - 2] in ARTICLES and before.endswith(_ADJECTIVE_ENDS)
        )
        is_doing = is_verb(word) and not word.endswith("ing") and word != "hidden"
        if not (joins or word == "×" or between_adjectives) and (is_grammar(word) or is_doing or one_of(word) != word):
            break
    return None, "", start


def _count_after(words: list[str], *, opens: bool) -> int | str | None:
    """As in "Orcs (6)" and "orcs x6", or "Orcs 2d4" where the name `opens` the sentence."""
    if opens and re.match(r"\d?d\d+\S*(?: (?!damage|dmg|hp|hit|points|[cegps]p)|$)", " ".join(words)):
        return count_of(words[0])
    found = re.match(
        rf"(?:\( (?:[x×] )?({ROLL}|\d+) [),;]|(?:[x×] |: (?=\S+(?: [(,;]|$)))({ROLL}|\d+)\b)", " ".join(words)
    )
    return count_of(found[1] or found[2]) if found else None
