"""The dice of one command: real ones typed in, those kept from its first playing, and the rest."""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec import Struct

from rules.dice.formula import Formula, Roll
from rules.dice.streams import Stream
from rules.refusal import Refusal

# Sides, face, and whether it was a real die. A face of 0 was left for the server to roll.
Die = tuple[int, int, bool]
# By roller and roll, as in "3fa9/0/damage". Format 1 kept one list for each attacker.
Tape = dict[str, list[Die]]
# The ids that were drawn, by roller and stream.
Tokens = dict[str, list[str]]
UNNAMED = "The roll"


class Throw(Struct, omit_defaults=True):
    """A roll that someone with real dice is asked for."""

    name: str
    sides: list[int]
    note: str = ""  # when it counts, if not always


class DiceWanted(Refusal):
    def __init__(self, throws: list[Throw]) -> None:
        super().__init__(f"Give real dice for: {'; '.join(each.name for each in throws)}.")
        self.throws = sorted(throws, key=lambda each: bool(each.note))


@dataclass(slots=True)
class Hand:
    typed: list[int] = field(default_factory=list)  # real faces in order
    named: dict[str, list[int]] = field(default_factory=dict)  # real faces by name, until they are taken up
    asking: bool = False
    tape: Tape = field(default_factory=dict)
    keeps_all: bool = False  # every roll goes on the tape, and not only a blow's or the actor's own
    kept_tokens: Tokens = field(default_factory=dict)
    tokens: Tokens = field(default_factory=dict)
    # The blow being rolled: its key on the tape, and what a person would call it.
    roller: str = ""
    title: str = ""
    wanted: list[Throw] = field(default_factory=list)
    rolled: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    real_faces: int = 0
    blanks: int = 0
    # Once a secret has shaped the outcome, a refusal would betray it without a trace in the log.
    may_refuse: bool = True

    def expect(self, name: str, sides: list[int], note: str = "") -> list[int]:
        """Take up the real faces of a roll that may follow, or note that they are wanted."""
        key, asked = self._key(name), f"{self.title}: {name}" if self.title else name
        if not self.asking or not sides or key in self.tape:
            return []
        faces = self.named.pop(asked, None)
        if faces is None:
            self.wanted.append(Throw(asked, sides, note))
            faces = [0] * len(sides)
        if len(faces) != len(sides):
            raise Refusal(f"{asked} takes {len(sides)} dice, not {len(faces)}.")
        for die, face in zip(sides, faces, strict=True):
            if not 0 <= face <= die:
                raise Refusal(f"{asked}: a d{die} has no face {face}.")
        self.tape[key] = [(die, face, face > 0) for die, face in zip(sides, faces, strict=True)]
        return faces

    def stop_asking(self) -> None:
        """From here a secret or the server's dice decide what is rolled, and a question would give that away."""
        self.asking = False

    def ask_now(self) -> None:
        """What is rolled next depends on these dice. The server's own would not fall the same way twice."""
        if self.wanted:
            raise DiceWanted(self.wanted)
        if self.blanks:
            self.stop_asking()

    def roll(self, formula: Formula, stream: Stream, name: str, *, own: bool, ask: bool) -> Roll:
        self.rolled[self._key(name)] += 1
        if (times := self.rolled[self._key(name)]) > 1:
            name = f"{name} ({times})"
            self.rolled[self._key(name)] = 1
        unnamed = self.tape.get(self.roller.partition("/")[0], []) if own else []
        if ask and self.asking and not unnamed:
            self.expect(name, formula.sides())
        key, real_before = self._key(name), self.real_faces
        ready = self.tape.get(key, unnamed)
        thrown: list[Die] = []

        def face(sides: int) -> int:
            if ask and self.asking and not ready and thrown and all(real for *_, real in thrown):
                extra = f"{name}, extra die {len(thrown) + 1 - len(formula.sides())}"
                self.expect(extra, [sides])
                self.ask_now()
                ready.extend(self.tape.pop(self._key(extra)))
            die = _take(ready, sides) or (self._typed(sides) if own else None)
            if not die:
                self.blanks += own
            thrown.append(die := die or (sides, stream.face(sides), False))
            self.real_faces += die[2]
            return die[1]

        roll = formula.roll(face)
        self.tape[key] = thrown
        if ready is not unnamed and ready:
            self.tape[f"{key}, extra dice"] = ready
        return roll if self.real_faces == real_before else roll._replace(working=f"{roll.working} on real dice")

    def put_back(self, name: str) -> None:
        """A roll that was made early turns out not to count."""
        self.rolled.pop(self._key(name), None)

    def not_needed(self) -> list[str]:
        """The real dice that this roller threw for rolls that never came."""
        mine = self._key("")
        return [
            _listed(key.removeprefix(mine), faces)
            for key, dice in self.tape.items()
            if key not in self.rolled and key.startswith(mine) and (faces := [face for _, face, real in dice if real])
        ]

    def left_over(self) -> list[str]:
        """The real dice that no roll asked for."""
        named = [_listed(name, faces) for name, faces in self.named.items() if any(faces)]
        return self.not_needed() + named + [", ".join(map(str, self.typed))] * bool(self.typed)

    def token(self, stream: Stream, *, secret: bool) -> str:
        """Ids are kept as dice are, so that an attack that is played again owes the very same saves."""
        key = self._key("secret" if secret else "public")
        kept = self.kept_tokens.get(key)
        self.tokens.setdefault(key, []).append(kept.pop(0) if kept else stream.token())
        return self.tokens[key][-1]

    def check_ahead(self, *formulas: Formula) -> None:
        """Refuse now any typed face that would not fit these rolls, and none after this."""
        rehearsal = Hand(list(self.typed), may_refuse=self.may_refuse)
        for formula in formulas if self.typed else ():
            formula.roll(lambda sides: (rehearsal._typed(sides) or (sides, 1))[1])
        self.may_refuse = False

    def _key(self, name: str) -> str:
        return f"{self.roller}/{name}"

    def _typed(self, sides: int) -> Die | None:
        if not self.typed:
            return None
        face = self.typed.pop(0)
        if 1 <= face <= sides:
            return sides, face, True
        if self.may_refuse:
            raise Refusal(f"A d{sides} has no face {face}.")
        self.named.setdefault(f"too high or low for a d{sides}", []).append(face)
        return None


def _take(dice: list[Die], sides: int) -> Die | None:
    die = next((each for each in dice if each[0] == sides), None)
    if die:
        dice.remove(die)
    return die if die and die[1] else None


def _listed(name: str, faces: list[int]) -> str:
    return f"{name} ({', '.join(str(face) for face in faces if face)})"
