"""Tallies as the figures that a chart draws."""

import math
from itertools import accumulate
from typing import NamedTuple

from rules.odds.rehearsal import Script, Tally
from rules.odds.tactics import MOST_ROUNDS
from vtt.screen.jinja import template

_Z = 1.96
_FEWEST_BARS, _MOST_BARS = 8, 20


class Share(NamedTuple):
    times: int
    of: int

    @property
    def percent(self) -> float:
        return round(100 * self.times / self.of, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Unlike the usual one, it still says something of what has not happened yet."""
        middle = self.times + _Z**2 / 2
        spread = _Z * math.sqrt(self.times * (1 - self.times / self.of) + _Z**2 / 4)
        low, high = (round(100 * (middle + side * spread) / (self.of + _Z**2), 1) for side in (-1, 1))
        return abs(low), high

    def __str__(self) -> str:
        """Rounding never makes a rare thing impossible, or a likely one certain."""
        rounded = round(100 * self.times / self.of)
        if 0 < self.times < self.of and rounded in (0, 100):
            return ">99%" if rounded else "<1%"
        return f"{rounded}%"


class Risk(NamedTuple):
    name: str
    falls: Share
    dies: Share


class Chart:
    def __init__(self, tally: Tally, names: dict[str, str]) -> None:
        self.title, self.fights = tally.title, tally.fights
        counts = {"clean": tally.clean, "costly": tally.costly, "drawn": tally.drawn, "wiped": tally.wiped}
        self.endings = {ending: self._share(times) for ending, times in counts.items()}
        self.win, self.death = self._share(tally.clean + tally.costly), self._share(tally.deadly)
        self.risks = [
            Risk(name, self._share(tally.fell.get(key, 0)), self._share(tally.died.get(key, 0)))
            for key, name in names.items()
        ]
        self._lengths = [tally.lengths.get(rounds, 0) for rounds in range(1, MOST_ROUNDS + 1)]

    def _share(self, times: int) -> Share:
        return Share(times, self.fights)

    def hundred(self) -> list[str]:
        """A hundred endings in proportion, by largest remainder."""
        exact = {ending: divmod(100 * share.times, share.of) for ending, share in self.endings.items()}
        spare = 100 - sum(whole for whole, _ in exact.values())
        lucky = sorted(exact, key=lambda ending: -exact[ending][1])[:spare]
        return [ending for ending, (whole, _) in exact.items() for _ in range(whole + (ending in lucky))]

    def rounds(self, part: float) -> int:
        """By the end of which round that part of the fights is over."""
        return next(n for n, over in enumerate(accumulate(self._lengths), 1) if over >= part * self.fights)

    def bars(self) -> list[tuple[str, Share]]:
        """The last takes all that are longer. Long fights go several rounds to a bar."""
        reach = max(_FEWEST_BARS, self.rounds(0.99))
        step = math.ceil(reach / _MOST_BARS)
        *starts, last = range(0, reach, step)
        bars = [(str(start + 1), self._share(sum(self._lengths[start : start + step]))) for start in starts]
        return [*bars, (f"{last + 1}+", self._share(sum(self._lengths[last:])))]


def draw(script: Script, tallies: list[Tally]) -> str:
    names = {each.id: each.title for each in script.game.party()}
    charts = [Chart(tally, names) for tally in tallies if tally.fights]
    return template("rehearsal/chart.html").render(charts=charts, goal=script.fights)
