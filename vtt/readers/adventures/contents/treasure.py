"""Coins, and things that have a price, told apart from each other and from fees and rewards."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.gear import names
from rules.gear.written import MOST_COINS
from vtt.readers.adventures.contents.creatures import ROLES, key_of, spelling
from vtt.readers.adventures.contents.words import (
    ARTICLES,
    DEFINITE,
    HOLDINGS,
    NUMBERS,
    ROLL,
    count_of,
    is_grammar,
    is_verb,
)
from vtt.readers.numbers import dice

_FIGURE = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,3}(?:[. ]000)(?!\d)|\d{1,8}"
_SPELLED = rf"(?:an?|{'|'.join(NUMBERS)})(?: hundred| thousand)?"
_METAL = "copper|silver|electrum|gold|platinum"
_SUM = re.compile(
    rf"(?<![\w.,#+-])\(?(?P<amount>(?:{ROLL}|\d{{1,3}}-\d{{1,4}})(?: ?[x×*] ?(?:{_FIGURE}))?|\d{{1,3}}k|{_FIGURE}"
    rf"|{_SPELLED}(?= ))"
    rf"\)? ?(?:(?:(?<=\d )(?:[a-z]{{3,}}(?:ed|en|ar|ish|al|ent)|old|loose) )?"
    rf"(?P<coin>[cegps](?=\.?p)|(?<=\d)g\b)(?:\.?ps?)?\b|(?:(?:loose|old|ancient"
    rf"|tarnished) )?(?P<metal>{_METAL})"
    r"(?: (?:pieces?|coins?|pcs)\b|s?\b(?= ?(?:[^\w\s-]|$)| (?:and|in|each|worth|is|are|on|per|for|to|hidden)\b)))",
    re.I,
)
_WORTH = re.compile(
    r"(?:[,(]? ?(?:(?:which|that|it|they) )?(?:(?:is|are) )?(?:each )?(?:worth|valued?(?: at| of)?|"
    r"(?:can be |could be )?(?:sold|sells?) for|fetch(?:es)?):?"
    r"(?: (?:about|around|up to|at least|some|roughly|a total of|perhaps|approximately))? ?\(?)$",
    re.I,
)
_MORE_VALUES = re.compile(r"(?:(?<=worth )|(?<=\())(?:\d[\d,]*(?:,? (?:and|or)|,) ){1,6}$")
_PAYMENT = re.compile(
    r"\b(?:rewards?|bounty|ransom|pays?|paid|paying|offers?|offering to|costs?|charges? (?!of)|fees?|tolls?|prices?"
    r"|bribes?|"
    r"bribed|demands?|owes?|bets?|wagers?|buys?|sells?|hired?|will give|asks? for|donat\w+|accept\w*|fined?|wages?)\b",
    re.I,
)
_RATE = re.compile(r" ?(?:/ ?\w|per\b|a (?:day|night|week|month|head)\b|reward|bounty|fee|toll|ransom|fine\b)", re.I)
_EACH = re.compile(r"\)? ?(?:each|ea|apiece)\b", re.I)
_EACH_HAS = re.compile(
    r"\b(?:each|every)\b(?: \w+){0,4} (?:has|have|carr(?:y|ies)|holds?)\b|\beach (?:with|carrying)\b", re.I
)
_STORES = re.compile(
    r"(?:coin|coins|treasure|hoard|loot|pile|heap|pot|urn|jar|barrel|boot|belt|floor|hole|niche|drawer|cache"
    r"|stash)e?s?$"
)
_LISTS = re.compile(
    r"\b(?:contain\w*|holds?|holding|has|carr\w+|finds?|inside|is|are|with)\b|(?:treasure|loot|items?):", re.I
)
_WORD = re.compile(rf"(?:{ROLL})\b|\d+|[^\W\d_][\w'-]*|[,;:.]")
_ASIDE = re.compile(r"\((?!\d+\))[^()]*\)?|\b(?:depicting|portraying)\b[^,;.]*|, (?:but|yet) otherwise\b")
_LINKS = ("of", "with", "set", "on", "in", "from", "for")
_MOST_WORDS = 9


class Coins(Struct, frozen=True):
    amount: int | str  # a number, or dice
    coin: str
    each: bool  # every creature here has as much


class Valuable(Struct, frozen=True):
    name: str
    count: int | str
    value: str

    @property
    def line(self) -> str:
        if self.count == 1:
            return f"{self.name} ({self.value})"
        return f"{self.count} {self.name} ({self.value})"


def read_sums(sentence: str, earlier: str = "") -> Iterator[Coins | Valuable]:
    """`earlier` is the sentence before, for "It is worth 50 gp"."""
    done, was_coins, in_price_list = 0, False, False
    for found in _SUM.finditer(sentence):
        lead, tail = sentence[done : found.start("amount")], sentence[found.end() :]
        done, follows_coins, was_coins = found.end(), was_coins and len(lead) < 7, False
        amount, coin = _amount(found["amount"]), (found["coin"] or found["metal"])[0].lower() + "p"
        is_article = found["amount"].lower() in ARTICLES and not re.search("piece|coin", found[0], re.I)
        if not amount or is_article or _RATE.match(tail):
            continue
        value = f"{amount} {coin}"
        if others := _MORE_VALUES.search(lead):
            lead, value = lead[: others.start()], "/".join([*re.findall(r"\d+(?:,\d{3})*", others[0]), value])
        worth = _WORTH.search(lead[-80:])
        each = bool(_EACH.match(tail) or re.search(r"(?i)\beach (?:is )?(?:worth|valued)", lead[-30:]))
        if not worth and _PAYMENT.search(sentence[: found.start()].rpartition(";")[2]):
            continue
        if thing := _priced_after(lead, tail):
            yield Valuable(*thing, value + " each" * (thing[1] != 1 and "worth" not in tail[:8]))
        elif worth or (not follows_coins and _is_price(lead, tail, in_price_list or not _LISTS.search(sentence))):
            in_price_list = in_price_list or lead.endswith(", ")
            said = lead[: len(lead) - len(worth[0])] if worth else lead
            name, count = _what_is_priced(said, worth[0] if worth else "", earlier)
            if name and not re.search(r"(?i)\bcoins?$", name):
                yield Valuable(
                    name, count, value + " each" * each + " in all" * (count != 1 and not each and not others)
                )
            elif name:
                yield Coins(amount, coin, each=False)
        elif not re.search(r"(?i)\bfor $", lead):
            was_coins = True
            yield Coins(amount, coin, each or bool(_EACH_HAS.search(sentence[: found.start()])))


def _amount(written: str) -> int | str | None:
    written = written.lower()
    if re.fullmatch(r"[\d,. ]+k?", written):
        number = int(re.sub(r"\D", "", written)) * (1_000 if written.endswith("k") else 1)
        return number if number <= MOST_COINS else None
    if re.fullmatch(r"[a-z ]+", written):
        word, _, scale = written.partition(" ")
        return NUMBERS.get(word, 1) * {"": 1, "hundred": 100, "thousand": 1_000}[scale]
    roll, _, times = re.sub(r"[x×]", "*", written.replace(",", "").replace(" ", "")).partition("*")
    if not (rolled := dice(roll)) or not times:
        return rolled
    return f"{rolled}x{times}" if re.fullmatch(r"\d+d\d+", rolled) else None


def _priced_after(lead: str, tail: str) -> tuple[str, int | str] | None:
    """As in "three 50 gp gems" and "200 gp worth of silk"."""
    if goods := re.match(r" (?:worth of|in|of) ((?:[a-z-]+ ){0,2}?[a-z-]+)(?=[,.;)]| \(| and | in |$)", tail):
        is_goods = "worth" in tail[:8] or re.search(r"gems|jewel|silk|spice|goods|furs", goods[1])
        return (goods[1], 1) if is_goods and not re.search("coin", goods[1]) else None
    opener = [*_WORD.findall(re.sub(r"(?<=[\d ])x |×", " ", lead.lower())), ""][-2:][0]
    count = 1 if opener in ARTICLES else count_of(opener)
    words: list[str] = []
    for word in _WORD.findall(tail[:60])[:3] if tail.startswith(" ") and not tail.startswith(" (") else ():
        if is_grammar(word.lower()) or is_verb(word.lower()) or word.lower() in ("value", "ea", "total"):
            break
        words.append(word)
    return (" ".join(words), count) if count and words else None


def _what_is_priced(said: str, worth: str, earlier: str) -> tuple[str, int | str]:
    label, colon, rest = said.partition(": ")
    if (
        colon
        and len(label.split()) <= 3
        and not _LISTS.search(f"{label}:")
        and not re.search(r"(?i)\b(?:an?|\d+) ", rest)
    ):
        return last_thing(label)  # "Candlestick: bent, worth 5 gp"
    if not worth and said.endswith(", ") and said[:1].isupper() and not _LISTS.search(said):
        return last_thing(said, subject=True)  # "Oak throne, well made, 50 gp"
    if re.fullmatch(r"(?i)\W*(?:it|they|these|each|both)?\W*", said):
        return last_thing(earlier, subject=not _LISTS.search(earlier))
    is_subject = re.match(r" ?(?:is|are|can|could) ", worth) and said[:1].isupper()
    return last_thing(
        re.split(r"[,;] (?:and |but )?| but ", said)[-1] if is_subject else said, subject=bool(is_subject)
    )


def _is_price(lead: str, tail: str, is_likely: bool) -> bool:
    """A sum in brackets, or after a comma, is the price of what it follows, unless that is where coins are kept."""
    if re.match(r"(?i) ?(?:value|in value)\b", tail):
        return True
    mark = re.search(r"(?:\((?:[^()]{0,30}, )?|,|:| -) ?$", lead)
    if not mark:
        return False
    name = last_thing(lead[: mark.start()])[0].lower()
    head = re.split(r" (?:with|of) ", name)[0]
    if key_of(head) or spelling(head) in ROLES:
        return False  # what they carry
    if not name or names.is_container(head) or _STORES.search(head):
        is_money = re.search("coin|gold$|silver$|treasure|loot", name)
        return bool(name) and "(" in mark[0] and head != name and not is_money
    if "(" in mark[0]:
        return True
    # In a list, "a dagger, 30 gp" are two things, and "a gold cup, 30 gp" is one.
    goes_on = re.match(r",? (?:and )?\d[\d,]* ?[cegps]p\b", tail)
    is_fine = names.is_precious(name) or re.search(r"\b(?:gems?|jewel\w*|rub(?:y|ies)|pearls?|necklace|ring)\b", name)
    return bool(_EACH.match(tail) or ((is_fine or (is_likely and mark[0].startswith(","))) and not goes_on))


def last_thing(text: str, *, subject: bool = False) -> tuple[str, int | str]:
    """The thing that a text ends with, or begins with, and how many."""
    words = _WORD.findall(_ASIDE.sub(" ", text[-300:]))
    while words and (is_grammar(words[-1].lower()) or words[-1].lower() in ("total", "together")):
        words.pop()
    if not words:
        return "", 1
    starts = [at for at, word in enumerate(words) if _opens(word.lower(), words[at - 1].lower() if at else "")]
    starts += [0] * (subject and not _LISTS.search(" ".join(words[: min(starts, default=0)])))
    starts = [at for at in sorted(starts) if not _only_describes(words, at)] or [0]
    start = starts[0 if subject else -1]
    phrase = words[start:]
    # A necklace with 3 rubies is one thing. Of "the bed with 3 rubies", only they are the find.
    at = phrase.index("with") if "with" in phrase[:-1] else 0
    if at and not subject and count_of(phrase[at + 1]) and (phrase[0] == "the" or names.is_container(phrase[at - 1])):
        phrase = phrase[at + 1 :]
    count: int | str = 1
    while phrase and (_opens(phrase[0].lower(), "") or is_grammar(phrase[0].lower())):
        count = count_of(phrase.pop(0).lower()) or count
    name: list[str] = []
    for at, word in enumerate(phrase):
        low, following = word.lower(), phrase[at + 1].lower() if at + 1 < len(phrase) else ""
        is_link = low in ("of", "with") or (low in ARTICLES and name[-1:] in (["of"], ["with"]))
        is_predicate = name and following and is_verb(low) and is_grammar(following) and following not in ("of", "with")
        if (
            is_grammar(low)
            and not is_link
            and not (low in ("and", ",") and len(name) == 1 and not is_grammar(following))
        ) or is_predicate:
            break
        name += [word] * (word != ",")
    name = name[:_MOST_WORDS]
    while name and is_grammar(name[-1].lower()):
        name.pop()
    return " ".join(name), count


def _only_describes(words: list[str], at: int) -> bool:
    """As after the comma of "three fine, red robes", or the verb of "are being used"."""
    if words[at] == "," and at > 1 and (count_of(words[at - 2].lower()) or words[at - 2].lower() in ARTICLES):
        return names.only_describes(words[at - 1]) or words[at - 1].endswith("y")
    following = words[at + 1 : at + 3]
    is_passive = following[:1] == ["being"] or (
        len(following) > 1 and is_grammar(following[1]) and following[0].endswith(("ed", "ing"))
    )
    return words[at] in ("is", "are", ",") and is_passive


def _opens(word: str, before: str) -> bool:
    """Whether a new thing begins here. After "of" or "with", the same one goes on."""
    if before in _LINKS:
        return False
    is_holding = is_verb(word, HOLDINGS) and word.endswith(("s", "ing")) and word != "holdings"
    return word in ARTICLES | DEFINITE | {",", ";", ":", ".", "is", "are", "has"} or bool(count_of(word)) or is_holding
