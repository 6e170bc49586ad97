"""A list of gear or loot as people write it, cut into its things, each with its number."""

import re
from collections.abc import Callable, Sized

from msgspec import Struct

from rules.gear import names
from rules.gear.catalogue import key_called, printed, read_name, without_charges
from rules.refusal import Refusal
from rules.state.book import Book

LONGEST_NAME, LONGEST_TRUTH, MOST_THINGS = 200, 2_000, 500
_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS = {word: str(number) for number, word in enumerate(_WORDS, 1)}
_NUMBERS |= {
    "a": "1",
    "an": "1",
    "a couple of": "2",
    "a dozen": "12",
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "fifty": "50",
}
_FIGURE = r"\d{1,3}(?:,\d{3})+|\d{1,9}"
_DICE = rf"(?:\d{{0,3}}d\d{{1,3}}(?:[+-]\d{{1,3}})?|\d{{1,3}}[-–]\d{{1,4}})(?: ?[x×*] ?(?:{_FIGURE}))?"
_NUMBER = rf"{_DICE}|{_FIGURE}"
_COUNT = rf"{_NUMBER}|(?:{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})(?= )"
_COIN = r"[cegps]\.?ps?\b\.?|(?:copper|electrum|gold|platinum|silver)s?(?: (?:piece|coin)s?)?"
_COINS = re.compile(
    rf"(?!an? )(?P<count>{_COUNT}) ?[x×]? ?(?P<coin>{_COIN})"
    rf"|(?P<label>{_COIN}) ?[-:=]? ?(?P<sum>{_FIGURE})",
    re.I,
)
_ODD_COINS = re.compile(rf"[-−]?\d[\d.,/ ]*k? ?(?:{_COIN})", re.I)
# A number before one of these is part of the name: "50 ft rope", "500 gp gem".
_NO_COUNT = r"(?:f(?:t|eet|oot)|handed|h|lbs?|league|gallon|inch|[cegps]\.?p)\b"
_UNITS = r"(?P<unit>(?:week|day|use|flask|vial|pint|dose)(?:s?['’]s?|s)?)"
_COUNT_FIRST = re.compile(
    rf"\(?(?P<count>{_COUNT})\)?(?: ?[x×*] | ?× ?|x(?=[^\W\d])| )(?!{_NO_COUNT})"
    rf"(?:(?P<unit>(?:week|day)(?:s?['’]s?|s)?) (?:worth )?(?:of )?)?(?P<name>.+)",
    re.I,
)
_COUNTS_LAST = [
    re.compile(each, re.I)
    for each in (
        rf"(?:(?<= )x|×|\*) ?(?P<count>{_FIGURE})$",
        rf"[(\[]x?(?P<count>{_FIGURE})x?(?: {_UNITS})?[)\]](?=$|,| ?\(| in )",
        rf"(?:[,:]| [-–—]) (?P<count>{_FIGURE})(?: {_UNITS})?(?=\)?$)",
        rf"(?<=s) (?P<count>{_NUMBER})(?: {_UNITS})?$",
    )
]
_BULLET = re.compile(r"^(?:[-–*•·] |•|\d{1,2}[.)] )")
_LABEL = re.compile(
    r"(?:^|[,;.] )(?:other )?(?:weapons?|armou?r|gear|equipment|items?|treasure|loot|money|cash|coins|goods): ", re.I
)
_PACKED = re.compile(r" ?\((?:packed|stowed)\)", re.I)
_JOINT = re.compile(
    r"(\([^()]*\)|\[[^\[\]]*\])"
    r"|(,(?!\d{3}\b) ?(?:and |plus )?| (?:and|&|\+|plus|with|w/|containing|holding) | of (?=\d)|: "
    r"|(?<=\d[cegps]p) (?=\d)|(?<=\d [cegps]p) (?=\d))",
    re.I,
)
_GOES_ON = re.compile(
    r"(?:each|worth|valued?|with|which|that|set|in|on|for|from|made|named|called|vs|against|but|non|not)\b"
    rf"|[+−–-]\d(?: (?:vs|against|to)\b|$)|\d+(?: charges?| {_UNITS}|\w\w level)?$|\d[\d,]* ?[cegps]p each",
    re.I,
)


class Thing(Struct, frozen=True):
    name: str
    count: str = ""  # a number or dice, if it gives one
    coin: str = ""
    truth: str = ""  # what follows an =
    packed: bool = False


def split_list(book: Book, text: str) -> list[str]:
    """Each thing as it was written."""
    found: list[str] = []
    for line in text.splitlines():
        faces, equals, truth = _BULLET.sub("", " ".join(line.split())).partition("=")
        parts = re.split(r";(?![^()\[\]]{0,200}[)\]])", _LABEL.sub(";", faces))
        _check_length(parts)
        pieces = [each for part in parts for each in _split(book, part.strip())]
        if equals and not pieces:
            raise Refusal("Write what an item looks like before the = that gives its true name.")
        found += [*pieces[:-1], f"{pieces[-1]} = {truth.strip()}"] if equals else pieces
        _check_length(found)
    return found


def read_list(book: Book, text: str, is_one_name: Callable[[str], object] = lambda line: False) -> list[Thing]:
    """A line that `is_one_name` is taken whole, whatever commas or numbers it holds."""
    things: list[Thing] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        things += [Thing(line)] if is_one_name(line) else map(read_thing, split_list(book, line))
        _check_length(things)
    return things


def read_thing(written: str) -> Thing:
    face, _, truth = (part.strip() for part in written.partition("="))
    if max(len(face), len(truth.partition(":")[0])) > LONGEST_NAME:
        raise Refusal(f"“{face[:30]}…”: an item's name may be {LONGEST_NAME} characters long.")
    if len(truth) > LONGEST_TRUTH:
        raise Refusal(f"“{face[:30]}”: what follows the = may be {LONGEST_TRUTH:,} characters long.")
    if money := _COINS.fullmatch(face) or _COINS.fullmatch(written):
        coin = (money["coin"] or money["label"])[0].lower() + "p"
        return Thing(coin, _count(money["count"] or money["sum"]), coin)
    if _ODD_COINS.fullmatch(face):
        raise Refusal(f"“{face[:30]}”: write coins as a whole number or as dice, such as 1,200 gp or 2d10 gp.")
    name, packed = _PACKED.subn("", face)
    count = ""
    if last := next(filter(None, (each.search(name) for each in _COUNTS_LAST)), None):
        rest = f"{name[: last.start()].rstrip()}{name[last.end() :]}".strip()
        name, count = (rest, _count(last["count"], last.groupdict().get("unit"))) if rest else (name, "")
        if count and not re.search(r"[x×*]", last[0]) and (key := key_called(name)) and printed()[key].charges:
            name, count = f"{name}: {count} charges", ""  # "Wand of cold (7)"
    if first := _COUNT_FIRST.fullmatch(name):
        is_article = first["count"].lower() in ("a", "an") and not first["unit"]
        name, count = first["name"], count if is_article else _count(first["count"], first["unit"])
    return Thing(name or face, count, "", truth, bool(packed))


def _count(written: str, unit: str | None = None) -> str:
    count = _NUMBERS.get(written.lower(), written.lower()).replace(",", "")
    if not unit or not unit.lower().startswith("week"):
        return count
    return str(int(count) * 7) if count.isdecimal() else f"({count})*7"


def _check_length(things: Sized) -> None:
    if len(things) > MOST_THINGS:
        raise Refusal(f"A list may name {MOST_THINGS} things.")


def _split(book: Book, line: str) -> list[str]:
    joints = [each for each in _JOINT.finditer(line) if each[2]]
    _check_length([each[2] for each in joints])
    ends = [*(each.start() for each in joints), len(line)]
    pieces = [line[: ends[0]]]
    for joint, end in zip(joints, ends[1:], strict=True):
        left, word, right = pieces[-1], joint[2].strip().lower(), line[joint.end() : end]
        if len(left) <= LONGEST_NAME and _is_about(book, left, word, right):
            pieces[-1] += line[joint.start() :]
            break
        if len(left) <= LONGEST_NAME and _starts_anew(book, left, word, right, len(joints) == 1):
            pieces.append(re.sub(r"(?i)\bstones\b", r"sling \g<0>", right) if _is_shot(left, right) else right)
        else:
            pieces[-1] += joint[2] + right
    tidied = (re.sub(r"(?<!\.[pP])\.$", "", each.strip(" ,")) for each in pieces)
    return [each for each in tidied if each]


def _is_about(book: Book, left: str, word: str, right: str) -> bool:
    """Whether the rest of the line is about this one thing, as the spells after "Spellbook:" are."""
    if word not in (":", "containing", "holding") or names.is_container(left) or right[:1].isdecimal():
        return False
    kind = names.meaning(book, left).ware
    return not kind or kind.key in ("scroll", "spellbook")


def _is_shot(left: str, right: str) -> bool:
    return names.words_of(left)[-1:] == ("sling",) and "sling" not in right.lower() and "stones" in right.lower()


def _starts_anew(book: Book, left: str, word: str, right: str, only_two: bool) -> bool:
    """Whether what follows a comma or an "and" is another thing, or more of the same one."""
    if not left.strip() or not right.strip() or _COINS.fullmatch(left):
        return not _GOES_ON.match(right) and word != "of"
    if _is_one_magic_item(_bare(left), word, right):
        return False
    counted = bool(_COUNT_FIRST.fullmatch(right) or _COINS.fullmatch(right))
    before, after = (names.meaning(book, _bare(each)) for each in (left, right))
    if word in (":", "containing", "holding", "of", "with", "w/"):
        shot = _is_shot(left, right) or bool(after.ware and after.ware.kind == "ammunition")
        inside = names.is_container(left) and (counted or word in (":", "containing", "holding"))
        return inside or (word.startswith("w") and shot)
    if _GOES_ON.match(right) or (names.only_describes(left) and not before.ware):
        return False
    if re.search(r"\b(?:vs|against)\b", left) and re.fullmatch(r"[a-z -]+s", right) and not after.ware:
        return False  # "Dagger +2 against orcs, goblins and kobolds"
    if not word.startswith(","):
        if names.meaning(book, f"{read_thing(left).name} {word} {right}").exact:
            return False
        known = before.ware and (after.ware or " of " not in left)
        return bool(counted or known or word == "+")
    if _COINS.fullmatch(right):  # "Gem, 50 gp" gives a value
        valuable = before.ware.kind == "treasure" if before.ware else names.is_precious(left)
        return not (only_two and valuable and not names.has_value(left) and not before.bonus)
    inverted = names.meaning(book, f"{_bare(left)}, {right}")
    if counted or after.ware:  # "Armour, leather" is one thing, and "oil, lantern" two
        return not (
            inverted.ware
            and inverted.ware.kind == "armour"
            and names.is_spelling_of(f"{right} {left}", inverted.ware.name)
        )
    return not (names.only_describes(re.sub(r"\(.*|[+−–-]\d", "", right)) or inverted.ware != before.ware)


def _is_one_magic_item(left: str, word: str, right: str) -> bool:
    """As "Elven cloak and boots" is, and "Ring of wishes: 2 left"."""
    whole = without_charges(f"{left} {word} {right}")
    return bool(key_called(whole) or (not without_charges(right) and read_name(left).key))


def _bare(written: str) -> str:
    first = _COUNT_FIRST.fullmatch(written)
    return first["name"] if first else written
