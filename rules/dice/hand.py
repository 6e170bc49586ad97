"""The dice that a person throws for themselves: real ones typed in, or a roll being kept."""

from dataclasses import dataclass, field

from rules.dice.formula import Formula
from rules.dice.streams import Stream
from rules.refusal import Refusal

# Sides, face and whether it was a real die, in the order thrown, for each roller.
Tape = dict[str, list[tuple[int, int, bool]]]


@dataclass(slots=True)
class Hand:
    typed: list[int] = field(default_factory=list)
    kept: Tape = field(default_factory=dict)
    tape: Tape = field(default_factory=dict)
    roller: str = ""
    real_faces: int = 0
    # Once a secret has shaped the outcome, a refusal would betray it without a trace in the log.
    may_refuse: bool = True

    def face(self, sides: int, stream: Stream) -> int:
        face, real = self._kept(sides) or self._typed(sides) or (stream.face(sides), False)
        self.real_faces += real
        self.tape.setdefault(self.roller, []).append((sides, face, real))
        return face

    def check_ahead(self, *formulas: Formula) -> None:
        """Refuse now any typed face that would not fit these rolls, and none after this."""
        rehearsal = Hand(list(self.typed), may_refuse=self.may_refuse)
        for formula in formulas if self.typed else ():
            formula.roll(lambda sides: (rehearsal._typed(sides) or (1,))[0])
        self.may_refuse = False

    def _kept(self, sides: int) -> tuple[int, bool] | None:
        thrown = self.kept.get(self.roller, [])
        for die in thrown:
            if die[0] == sides:
                thrown.remove(die)
                return die[1:]
        return None

    def _typed(self, sides: int) -> tuple[int, bool] | None:
        if not self.typed:
            return None
        face = self.typed.pop(0)
        if 1 <= face <= sides:
            return face, True
        if self.may_refuse:
            raise Refusal(f"A d{sides} has no face {face}.")
        return None
