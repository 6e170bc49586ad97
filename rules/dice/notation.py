"""Text to a formula. What is not understood is refused, never dropped."""

import re
import unicodedata
from functools import lru_cache

from rules.dice.formula import FUNCTIONS, Brackets, Constant, Formula, Negative, Operation, Term
from rules.dice.pools import MOST_DICE, POOL, read_pool
from rules.dice.printed import spell_out
from rules.refusal import Refusal

LONGEST = 300
LARGEST_TOTAL = 10**12
LARGEST_STORED = 9_999
DEEPEST = 12

# A pattern that ignores case takes the Turkish letters for i, though lower() does not.
_LOOKALIKES = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "ı": "i", "İ": "I"}
)
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
# As dice bots write several rolls: 6#3d6 or 6 4d6k3. "2 d6" is one roll of two dice.
REPEATS = re.compile(r"(\d{1,6})(?: ?# ?(?=\(?\d*d[\d%])| +(?=\d+d[\d%]))", re.I)
_BARE_NUMBER = re.compile(r"\d+")
_OPENING = re.compile(rf"({'|'.join(FUNCTIONS)})?\(", re.I)
_BEFORE_A_TERM = r"(?=\s*(?:[\d(]|d[\d%]))"
_PLUS = re.compile(rf"\s*([+-]|(?:plus|minus){_BEFORE_A_TERM})", re.I)
_TIMES = re.compile(rf"\s*([*/]|(?:x|times|multiplied by|divided by){_BEFORE_A_TERM})", re.I)
_SIGNS = {"+": "+", "plus": "+", "-": "-", "minus": "-", "/": "/", "divided by": "/"}
_COMPARISON = re.compile(r"\s*(<=|>=|<|>|=)\s*(-?\d+)")
_TERM_LABEL = re.compile(r"\s*\[([^\[\]]*)\]")
_SPACE = re.compile(r"\s*")
_COMMA = re.compile(r"\s*,")
_CLOSING = re.compile(r"\s*\)")
_UNKNOWN = (
    r"(?:(?:my|your|the|his|her|their) )?(?:str(?:ength)?|int(?:elligence)?|wis(?:dom)?|dex(?:terity)?"
    r"|con(?:stitution)?|cha(?:risma)?|mod(?:ifier)?s?|levels?|lvl|bonus|prof\w*"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|half)\b"
)
# "1d3 + paralysis" ends in a rider; "1d20 + str" is a sum that we cannot work out.
_RIDER = re.compile(rf"\s+[+-]\s+(?!{_UNKNOWN})[^\W\d]{{3,}}(?![\w(])", re.I)
# Words that would change the total, were they understood.
_INSTRUCTION = re.compile(
    rf"(?:plus|minus|times|add|(?:divided|multiplied) by) (?:{_UNKNOWN}|\d)|(?:with )?(?:dis)?adv(?:antage)?$"
    r"|(?:keep|drop|take|best)\w* (?:the |of )?(?:\d|high|low|best|worst|top|one|two|three)|re-?roll\w* (?:\d|ones)"
    r"|exploding$|(?:halved|doubled|twice)$|(?:min|max)(?:imum)? \d+$",
    re.I,
)
_UNIT = re.compile(r"(?:[pgesc]p|xp|hp|ft)\b|['’]|[,:;.](?:\s|$)", re.I)
_NOT_A_LABEL = re.compile(r"[\d+\-*/^<>=!%@)\]{}]|\(\s*\d*d?\d|d[\d%]|[dx]\b|x\d|[kd][hl]\d*\b", re.I)


def tidy(text: str) -> str:
    """Plain forms of the characters that books, phones and word processors bring."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).strip()


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    text = tidy(text)
    if len(text) > LONGEST:
        raise Refusal(f"A roll may be {LONGEST} characters long.")
    if REPEATS.match(text):
        raise Refusal("That is several rolls, and only one can stand here.")
    text, _, comment = text.partition("#")
    text = re.sub(r"^\[\[(.*?)\]\]", r"\1", text).strip()
    if not text:
        raise Refusal("Name the dice to roll, such as 2d6+1.")
    reader = _Reader(spell_out(text))
    term = reader.sum()
    comparison = reader.take(_COMPARISON)
    label = " ".join(filter(None, [*reader.labels, reader.leftover(), comment.strip()]))
    low, high = term.bounds()
    if max(-low, high) > LARGEST_TOTAL:
        raise Refusal("That total could be too large.")
    if comparison:
        return Formula(term, comparison[1], int(comparison[2]), label)
    return Formula(term, label=label)


def plain_dice(dice: str) -> str:
    """Dice to be stored. They are rolled later, when nobody can correct them, so nothing odd gets in."""
    formula = parse(dice)
    if formula.comparison or formula.label or formula.term.bounds()[1] > LARGEST_STORED:
        raise Refusal(f"“{dice}” should be plain dice, such as 2d6+1.")
    return str(formula)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0
        self.in_function = False
        self.dice = 0
        self.labels: list[str] = []

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sum(self) -> Term:
        term = self.product()
        while not _RIDER.match(self.text, self.at) and (sign := self.take(_PLUS)):
            term = Operation(term, _SIGNS[sign[1].lower()], self.product())
        return term

    def product(self) -> Term:
        term = self.signed()
        while sign := self.take(_TIMES):
            right, operator = self.signed(), _SIGNS.get(sign[1].lower(), "×")
            low, high = right.bounds()
            if operator == "/" and low <= 0 <= high:
                raise Refusal("That could divide by zero.")
            term = Operation(term, operator, right)
        return term

    def signed(self) -> Term:
        sign = self.take(_PLUS)
        term = self.atom()
        if label := self.take(_TERM_LABEL):
            self.labels.append(label[1].strip())
        return Negative(term) if sign and _SIGNS[sign[1].lower()] == "-" else term

    def atom(self) -> Term:
        self.take(_SPACE)
        if found := POOL.match(self.text, self.at):
            pool, self.at = read_pool(found)
            self.dice += pool.count
            if self.dice > MOST_DICE:
                raise Refusal(f"Roll at most {MOST_DICE} dice at a time.")
            return pool
        # Between a function's brackets a comma parts arguments, not thousands.
        if number := self.take(_BARE_NUMBER if self.in_function else _NUMBER):
            return Constant(int(number[0].replace(",", "")))
        if opening := self.take(_OPENING):
            return self.brackets((opening[1] or "").lower())
        rest = self.text[self.at :]
        raise Refusal(f"Expected dice or a number at “{rest[:20]}”." if rest else "The roll stops short.")

    def brackets(self, function: str) -> Term:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Refusal("Those brackets are nested too deeply.")
        outer, self.in_function = self.in_function, self.in_function or function in ("min", "max")
        terms = [self.sum()]
        while function in ("min", "max") and self.take(_COMMA):
            terms.append(self.sum())
        if not self.take(_CLOSING):
            raise Refusal("A bracket is left open.")
        self.depth, self.in_function = self.depth - 1, outer
        return Brackets(function, tuple(terms))

    def leftover(self) -> str:
        rest = self.text[self.at :]
        if not rest or _RIDER.match(rest):
            return rest.strip()
        label = rest.strip().lstrip(",:;").strip()
        if (rest[0].isspace() or _UNIT.match(rest)) and not (_NOT_A_LABEL.match(label) or _INSTRUCTION.match(label)):
            return label
        raise Refusal(f"“{rest.strip()[:20]}” is not part of a roll. Put # before a comment.")
