"""Labels that count upward in one style: a key, or a list, or a table's rows."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from statistics import median

from vtt.readers.adventures import signs
from vtt.readers.adventures.labels import Label, Style
from vtt.readers.adventures.lines import Line

Run = list[Label]
FAR = 1000
_MOST_OPEN = 6
_ROW = re.compile(r"\|? ?\d+(?:[-–]\d+)?(?:[.:)] | \|)")
_LONGEST_ITEM = 120  # characters, of a list's usual item


def step(before: Label, after: Label) -> int | None:
    """1 for the very next key, more over a gap, and None where it does not count upward."""
    last, first = before.last, after.first
    if first.series != last.series:
        if not (first.series > last.series and last.series):
            return None
        return 1 if first.number <= 1 else FAR
    if first <= last:
        return 1 if before.first < first else None
    return max(1, first.number - last.number)


def runs_of(labels: list[Label], lines: list[Line]) -> list[Run]:
    runs: list[Run] = []
    open_runs: dict[Style, list[Run]] = defaultdict(list)
    for label in labels:
        alike = open_runs[label.style]
        at = _continued(alike, label, lines)
        if at is None:
            runs.append([label])
            alike.append(runs[-1])
            del alike[:-_MOST_OPEN]
        else:
            alike[at].append(label)
            del alike[at + 1 :]
    return runs


def _continued(runs: list[Run], label: Label, lines: list[Line]) -> int | None:
    """Which run the label goes on with. A room's own list may lie between it and the room before."""
    best: tuple[int, int] | None = None
    for at in reversed(range(len(runs))):
        run = runs[at]
        gap = step(run[-1], label)
        if gap and (label.stands_out or gap <= (5 if label.style.stop else 2)):
            tied = best and gap == best[0] and _has_ended(runs[best[1]], run, label, lines)
            if best is None or gap < best[0] or tied:
                best = (gap, at)
        if len(run) > 1 and not _is_brief(run[-9:], lines) and not (len(run) < 4 and at):
            break
    return best[1] if best else None


def _has_ended(inner: Run, outer: Run, label: Label, lines: list[Line]) -> bool:
    """Both runs would take this number next. The inner list has ended if the label is set more like the outer."""
    if any(line.is_title for line in lines[outer[-1].at + 1 : inner[0].at][-40:]) and not outer[-1].name:
        return False
    if bool(inner[-1].name) != bool(outer[-1].name):
        return bool(label.name) == bool(outer[-1].name)
    tight = all(after.at - before.at == 1 for before, after in pairwise(inner[-9:]))
    return tight and len(inner) > 1 and label.at - inner[-1].at > 1 and not _is_tight(outer)


def _is_tight(run: Run) -> bool:
    return len(run) > 1 and run[-1].at - run[0].at == len(run) - 1


def _is_brief(run: Run, lines: list[Line]) -> bool:
    return usual_length(run, lines) < _LONGEST_ITEM


def usual_length(run: Run, lines: list[Line]) -> float:
    """Of the text from one label to the next."""
    lengths = [lines[after.at].start - lines[before.at].start for before, after in pairwise(run)]
    return median(lengths) if lengths else len(lines[run[0].at].raw)


def lead_in(run: Run, lines: list[Line]) -> list[Line]:
    """The few lines above a run, nearest first, as far as a title."""
    above = []
    for line in reversed(lines[max(0, run[0].at - 8) : run[0].at]):
        if _ROW.match(line.words) and not line.is_title:
            break  # any title belongs to that list
        if line.words.strip("|-: ") and not line.furniture:
            above.append(line)
            if line.is_title:
                break
    return above


def is_table(run: Run, lines: list[Line]) -> bool:
    """Whether what stands above it, or its numbering, shows it to be rolled on or to be a list of something else."""
    style = run[0].style
    if style.word or style.alphabet == "hexes" or run[0].first.series:
        return not style.stop and all(
            signs.DIE.fullmatch(each.key) and each.first.number in signs.DIE_SIZES for each in run
        )
    if run[0].first.number > 3:
        return False
    if len(run) > 1 and sum(each.first != each.last for each in run) * 2 >= len(run):
        return True
    highest = run[-1].last.number
    for distance, line in enumerate(lead_in(run, lines)):
        title = line.words if line.is_title else line.bold
        announces = line.words.endswith(":") or (len(line.words) < 60 and line.words[-1] not in ".!")
        title = title or (line.words if announces and not distance else "")
        if signs.KEY_TITLE.search(title) and not signs.DIE.search(title):
            return False
        rolled = title or (line.words if not distance and "roll" in line.words.lower() else "")
        if not signs.has_figures(line.words):
            for die in signs.DIE.finditer(rolled):
                if die[1] == "%" or highest in (
                    int(die[1]),
                    int(die[1]) * int(die[0][0] if die[0][0].isdigit() else 1),
                ):
                    return True
        listed = signs.LIST_TITLE.search(title) and not (line.depth == 1 or signs.PLACE.search(title))
        if listed and style.setting != "heading":
            wandering = signs.BACK_MATTER.search(title) or signs.DIE.search(title) or "content" in title.lower()
            named = sum(bool(each.name) for each in run) * 2 > len(run) and not _is_brief(run, lines)
            if (not distance and (wandering or not named)) or (wandering and highest in signs.DIE_SIZES and not named):
                return True
    return False


def merged(runs: list[Run]) -> list[Run]:
    """Authors slip, and so do converters: a run takes in any other that fills its gaps or carries on its count."""
    waiting = sorted(runs, key=lambda run: (len(run) > 1 and run[0].stands_out, len(run)), reverse=True)
    hosts: list[Run] = []
    rest: list[Run] = []
    for run in waiting:
        host = next((each for each in hosts if _fits(each, run)), None)
        if host:
            host[:] = sorted([*host, *run], key=lambda each: each.at)
        else:
            (hosts if len(hosts) < 60 and (len(run) > 1 or run[0].stands_out) else rest).append(list(run))
    return hosts + rest


def _fits(host: Run, guest: Run) -> bool:
    if host[0].style.alphabet != guest[0].style.alphabet:
        return False
    places = [bisect(host, label.at, key=lambda each: each.at) for label in guest]
    for at, label in zip(places, guest, strict=True):
        if (at and not step(host[at - 1], label)) or (at < len(host) and not step(label, host[at])):
            return False
    if places[0] == len(host):
        return step(host[-1], guest[0]) == 1 and _is_sure(guest, host[-1])
    if places[-1] == 0:
        return step(guest[-1], host[0]) == 1 and _is_sure(guest, host[0]) and (len(guest) > 2 or bool(guest[0].name))
    # A list in a room begins at 1, and is no part of the key even where the key has a gap for it.
    return guest[0].stands_out or bool(guest[0].style.stop) or not (host[0].style.stop or host[0].style.depth)


def _is_sure(guest: Run, neighbour: Label) -> bool:
    """At either end there is no gap to vouch for it."""
    if guest[0].style.depth and guest[0].style.depth < neighbour.style.depth and len(guest) == 1:
        return bool(signs.PLACE.search(guest[0].name))
    return bool(guest[0].style.stop) or guest[0].style.setting == neighbour.style.setting
