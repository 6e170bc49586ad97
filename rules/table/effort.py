"""A bound on the work of one command. It is counted and not timed, so that every machine gives the same answer."""

from dataclasses import dataclass

from rules.refusal import Refusal

# The unit is one die thrown. Other work is counted as the dice that would take as long.
MOST_EFFORT = 300_000
MOST_LINES = 5_000
LINE = MOST_EFFORT // MOST_LINES


class TooMuch(Refusal):
    def __init__(self, advice: str = "Do it in smaller parts: less time, fewer creatures or fewer dice.") -> None:
        super().__init__(f"That is too much for one step, so nothing changed. {advice}")


@dataclass(slots=True)
class Effort:
    spent: int = 0

    def spend(self, effort: int) -> None:
        """Call it in any loop whose length a command's own limits do not keep short."""
        self.spent += effort
        if self.spent > MOST_EFFORT:
            raise TooMuch
