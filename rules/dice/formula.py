"""A parsed dice expression, and how it rolls."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Protocol

Face = Callable[[int], int]
Number = int | Fraction

# Explosions and rerolls stop here, so that the longest roll still fits a log line.
MOST_THROWS_PER_DIE = 50

ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": Fraction,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
FUNCTIONS: dict[str, Callable[[list[Number]], Number]] = {
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    "round": lambda values: math.floor(values[0] + Fraction(1, 2)),
    "min": min,
    "max": max,
}


class Term(Protocol):
    def roll(self, face: Face) -> tuple[Number, str]:
        """The value, and the working that led to it."""

    def bounds(self) -> tuple[Number, Number]: ...

    def dice(self) -> list[int]:
        """The sides of each die, before any explodes or is rerolled."""


@dataclass(frozen=True, slots=True)
class Constant:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, face: Face) -> tuple[Number, str]:
        return self.value, str(self.value)

    def bounds(self) -> tuple[Number, Number]:
        return self.value, self.value

    def dice(self) -> list[int]:
        return []


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice thrown together."""

    count: int
    sides: int
    suffix: str = ""
    digits: int = 1  # d66 is two six-sided digits
    keep: int | None = None
    keep_highest: bool = True
    explode: frozenset[int] = frozenset()
    explode_once: bool = False
    reroll: frozenset[int] = frozenset()
    reroll_once: bool = False
    least: int | None = None
    most: int | None = None

    def __str__(self) -> str:
        return f"{self.count}d{str(self.sides) * self.digits}{self.suffix}"

    def roll(self, face: Face) -> tuple[Number, str]:
        thrown = [self._throw(face) for _ in range(self.count)]
        dropped = []
        if self.keep is not None:
            thrown.sort(key=lambda die: die[0], reverse=self.keep_highest)
            thrown, dropped = thrown[: self.keep], thrown[self.keep :]
        shown = ", ".join(text for _, text in thrown)
        if dropped:
            shown += "; dropped " + ", ".join(text for _, text in dropped)
        return sum(value for value, _ in thrown), f"{self} ({shown})"

    def _throw(self, face: Face) -> tuple[int, str]:
        if self.digits > 1:
            text = "".join(str(face(self.sides)) for _ in range(self.digits))
            return int(text), text
        last = face(self.sides)
        text = str(last)
        for _ in range(1 if self.reroll_once else MOST_THROWS_PER_DIE):
            if last not in self.reroll:
                break
            last = face(self.sides)
            text += f"→{last}"
        value = last
        for _ in range(1 if self.explode_once else MOST_THROWS_PER_DIE):
            if last not in self.explode:
                break
            last = face(self.sides)
            value += last
            text += f"+{last}"
        held = self._held(value)
        return held, text if held == value else f"{text}→{held}"

    def _held(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def bounds(self) -> tuple[Number, Number]:
        low, high = int("1" * self.digits), int(str(self.sides) * self.digits)
        if self.explode:
            high *= 2 if self.explode_once else MOST_THROWS_PER_DIE + 1
        kept = self.count if self.keep is None else self.keep
        return kept * self._held(low), kept * self._held(high)

    def dice(self) -> list[int]:
        return [self.sides] * self.count * self.digits


@dataclass(frozen=True, slots=True)
class Operation:
    left: Term
    sign: str
    right: Term

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"

    def roll(self, face: Face) -> tuple[Number, str]:
        (left, left_text), (right, right_text) = self.left.roll(face), self.right.roll(face)
        return ARITHMETIC[self.sign](left, right), f"{left_text} {self.sign} {right_text}"

    def bounds(self) -> tuple[Number, Number]:
        rights = self.right.bounds()
        ends = [ARITHMETIC[self.sign](a, b) for a in self.left.bounds() for b in rights]
        return min(ends), max(ends)

    def dice(self) -> list[int]:
        return self.left.dice() + self.right.dice()


@dataclass(frozen=True, slots=True)
class Negative:
    term: Term

    def __str__(self) -> str:
        return f"-{self.term}"

    def roll(self, face: Face) -> tuple[Number, str]:
        value, text = self.term.roll(face)
        return -value, f"-{text}"

    def bounds(self) -> tuple[Number, Number]:
        low, high = self.term.bounds()
        return -high, -low

    def dice(self) -> list[int]:
        return self.term.dice()


@dataclass(frozen=True, slots=True)
class Brackets:
    """Terms in brackets, with the name of a function before them or without."""

    function: str
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return f"{self.function}({','.join(map(str, self.terms))})"

    def _apply(self, values: list[Number]) -> Number:
        return FUNCTIONS[self.function](values) if self.function else values[0]

    def roll(self, face: Face) -> tuple[Number, str]:
        rolled = [term.roll(face) for term in self.terms]
        inside = ", ".join(text for _, text in rolled)
        return self._apply([value for value, _ in rolled]), f"{self.function}({inside})"

    def bounds(self) -> tuple[Number, Number]:
        ends = [term.bounds() for term in self.terms]
        return self._apply([low for low, _ in ends]), self._apply([high for _, high in ends])

    def dice(self) -> list[int]:
        return [sides for term in self.terms for sides in term.dice()]


class Roll(NamedTuple):
    total: int
    working: str
    passed: bool | None = None  # for a chance or a comparison
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.working} = {self.total}"


@dataclass(frozen=True, slots=True)
class Formula:
    term: Term
    comparison: str = ""
    target: int = 0
    label: str = ""

    def __str__(self) -> str:
        return f"{self.term}{self.comparison}{self.target if self.comparison else ''}"

    def sides(self) -> list[int]:
        return self.term.dice()

    def roll(self, face: Face) -> Roll:
        faces: list[int] = []

        def noted(sides: int) -> int:
            faces.append(face(sides))
            return faces[-1]

        value, working = self.term.roll(noted)
        total = math.floor(value)
        if not self.comparison:
            return Roll(total, working, None, tuple(faces))
        passed = COMPARISONS[self.comparison](total, self.target)
        return Roll(total, f"{working} {self.comparison} {self.target}", passed, tuple(faces))
