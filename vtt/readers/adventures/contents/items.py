"""Magic items, and the ordinary things that lie in a cache."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.gear import names
from rules.gear.catalogue import key_called, printed
from rules.state.book import Book
from vtt.readers.adventures.contents.treasure import last_thing
from vtt.readers.adventures.contents.words import count_of, is_grammar, is_verb

BOOK = Book("classic")
_ARMS = (
    r"(?:(?:short|long|two-handed|bastard|broad|battle|hand|war|great|cross|silver|plate|chain|scale|leather)[ -]?)?"
    r"(?:sword|dagger|axe|mace|hammer|spear|bow|arrow|bolt|quarrel|sling|staff|flail|club|halberd|scimitar|javelin|"
    r"lance|trident|morning ?star|shield|armou?r|mail|plate|chain|leather)s?(?: armou?r)?"
)
_BONUS = r"[+-][1-5](?![\dd%]| ?(?:to|on|damage|dmg|bonus|hit|AC|for)\b)"
_VESSELS = (
    "potion|philtre|elixir|scroll|wand|staff|rod|ring|amulet|cloak|boots|gauntlets|girdle|helm|bag|medallion|horn"
)
_MAGIC = re.compile(
    rf"(?<![\w+-])(?:(?P<first>{_BONUS}) (?:[a-z-]+ ){{0,2}}?(?P<arm>{_ARMS})\b"
    rf"|(?P<armed>{_ARMS})(?P<of> of \w+)?,? \(?(?P<last>{_BONUS})\)?(?P<more>[,/] ?\+\d (?:vs\.?|against) [\w-]+)?"
    rf"|(?P<vessel>{_VESSELS})s? of (?P<power>[a-z][\w' -]{{2,60}})(?P<plus>\+\d\b)?"
    r"|(?P<sort>(?:healing|spell|cleric(?:al)?|magic-user|magic(?:al)?|cursed|enchanted|protection) (?:[a-z]+ )?"
    rf"(?:{_VESSELS}|{_ARMS}))s?\b(?!(?: of \w+)? \+\d)"
    r"|(?P<wonder>crystal ball|elven (?:cloak|boots)|displacer cloak|flying carpet|spell ?book)"
    r"|(?P<scroll>scroll) ?(?:\(|: |with |containing )(?P<spells>[a-z][a-z' ,-]{2,80}))",
    re.I,
)
_ALWAYS_MAGIC = ("potion", "philtre", "elixir", "scroll", "wand")
_NOT_A_FIND = re.compile(
    r"\b(?:as (?:if|per|an?)|like an?|only (?:be )?(?:\w+ )?by|requires?|needs?|no|except|without|seeks?|wants?|sells?"
    r"|accept\w*)"
    r"(?: \S+){0,3} $",
    re.I,
)
_CHARGES = re.compile(r"[ ,(]*(?:with |has )?\(?(\d{1,2})\)? charges", re.I)
_CACHE = re.compile(
    r"\b(?:(?:chest|coffer|box|sack|bag|pouch|backpack|pack|crate|locker|trunk|cache|compartment|strongbox)e?s?\b"
    r"[^.]{0,60}?\b(?:contains?|containing|holds?|holding|with|is|are)\b:?|(?:treasure|loot|items?): "
    r"|(?:stashed|hidden|buried|inside)\b[^.,]{0,50}?\b(?:is|are)\b:?"
    r"|search\w*\b[^.,]{0,40}?\b(?:reveals?|finds?|yields?|turns up)"
    # Whatever is listed with coins is a find too.
    r"|(?:contains?|holds?|has|is|are|with)\b(?=(?:.*(?:,| and))? \d[\d,]* ?(?:[cegps]p|gold)(?:[,.]| and)))",
    re.I,
)


class Magic(Struct, frozen=True):
    face: str
    name: str
    count: int | str = 1

    @property
    def line(self) -> str:
        """Players get the face, and learn the name when it is identified."""
        return f"{'' if self.count == 1 else f'{self.count} '}{self.face.lower()} = {self.name}"


def read_magic(sentence: str) -> Iterator[Magic]:
    at = 0
    while found := _MAGIC.search(sentence, at):
        face, name, at = _face_and_name(found)
        lead = sentence[: found.start()]
        if not name or _NOT_A_FIND.search(lead[-60:]):
            continue
        if charges := _CHARGES.match(sentence, at):
            name += f": {charges[1]} charges"
        counted = re.search(r"(\w+)\)? (?:[x×] )?$", lead[-12:].lower())
        is_plural = re.match(r"(?:[+-]\d )?(?:\w+ )??\w+[^s]s\b", found[0]) and not re.match("(?i)boots|gaunt", face)
        yield Magic(face, name[0].upper() + name[1:], (is_plural and counted and count_of(counted[1])) or 1)


def _face_and_name(found: re.Match[str]) -> tuple[str, str, int]:
    """And where the name ends."""
    if arm := found["arm"] or found["armed"]:
        arm = arm.lower()
        return arm, f"{arm}{found['of'] or ''} {found['first'] or found['last']}{found['more'] or ''}", found.end()
    if found["scroll"]:
        return "scroll", f"scroll: {found['spells'].strip(' ,')}", found.end()
    if sort := found["sort"] or found["wonder"]:
        key = key_called(sort)
        return printed()[key].face if key else sort.lower().partition(" ")[2] or sort.lower(), sort.lower(), found.end()
    vessel, words = found["vessel"].lower(), found["power"].split()
    for size in range(min(len(words), 5), 0, -1):
        power = " ".join(words[:size])
        if not is_grammar(words[size - 1].lower()) and (key := key_called(f"{vessel} of {power}")):
            plus = f" {found['plus']}" if found["plus"] and size == len(words) else ""
            end = found.end() if plus else found.start("power") + len(power)
            return printed()[key].face, f"{vessel} of {power}{plus}", end
    size = next((at for at, word in enumerate(words) if at and _ends_name(word.lower())), len(words))
    if capitals := re.match(r"[A-Z][\w'-]+(?: (?:to|of|the|and) [A-Z][\w'-]+)+(?! of\b)\b", found["power"]):
        size = max(size, len(capitals[0].split()))
    power = " ".join(words[: min(size, 4)])
    is_named = power.istitle() and found["vessel"].istitle()
    is_magic = vessel in _ALWAYS_MAGIC or is_named or (vessel == "ring" and re.search(r"(?:ing|ion|ity|ight)$", power))
    if not is_magic or is_grammar(words[0].lower()) or names.only_describes(power):
        return "", "", found.start("power")
    return vessel, f"{vessel} of {power}", found.start("power") + len(power)


def _ends_name(word: str) -> bool:
    return (is_grammar(word) and word != "from") or (is_verb(word) and word.endswith("s")) or word == "worth"


def is_gear(name: str) -> bool:
    return bool(names.meaning(BOOK, name).ware) or names.is_container(name) or names.is_precious(name)


def read_gear(sentence: str) -> Iterator[str]:
    """What the shop would know, in a list of what a chest holds. Anything with a price or a power is read elsewhere."""
    cache = _CACHE.search(sentence)
    if not cache:
        return
    listing = re.sub(r"\((\d+)\)", r"\1", sentence[cache.end() :])
    pieces = re.split(r"[,;] (?:and )?| and (?!steel)", listing)
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        if _MAGIC.search(piece) or re.search(r"\d ?[cegps]\.?p\b|\dg\b|worth|value", piece, re.I):
            continue
        name, count = last_thing(piece, subject=True)
        ware = names.meaning(BOOK, name).ware if name and len(name.split()) <= 5 else None
        is_priced = ware and ware.kind == "treasure" and re.match(r"worth|valued|\d[\d,]* ?gp", following)
        if ware and not is_priced:
            yield name if count == 1 else f"{count} {name}"
