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
        if gap and (
            label.stands_out
            or (label.first.series and label.style.stop and gap < FAR)
            or gap <= (5 if label.style.stop else 2)
        ):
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
    if style.word or style.alphabet == "hexes" or run[0].first.series:  # but "D6 Rumours" is a title
        return not style.stop and all(
            signs.DIE.fullmatch(each.key) and each.first.number in signs.DIE_SIZES for each in run
        )
    if run[0].first.number > 3:
        return False
    if len(run) > 1 and sum(each.first != each.last for each in run) * 2 >= len(run):
        return True
    for distance, line in enumerate(lead_in(run, lines)):
        title = line.words if line.is_title or (not distance and _announces(line.words)) else ""
        if signs.KEY_TITLE.search(title) and not signs.DIE.search(title):
            return False
        if _is_rolled(run, title or (line.words if not distance and "roll" in line.words.lower() else "")):
            return True
        if line.depth != 1 and style.setting != "heading" and _is_listed(run, title, not distance, lines):
            return True
    return False


def _announces(words: str) -> bool:
    return words.endswith(":") or (len(words) < 60 and words[-1] not in ".!")


def _is_rolled(run: Run, title: str) -> bool:
    dice = [] if signs.has_figures(title) else signs.DIE.findall(title)
    return any(sides == "%" or run[-1].last.number == int(times or 1) * int(sides) for times, sides in dice)


def _is_listed(run: Run, title: str, just_above: bool, lines: list[Line]) -> bool:
    """Under "Rumours" it is no key. Under "Notes" it may be, if it reads like one."""
    if not signs.LIST_TITLE.search(title) or signs.PLACE.search(title):
        return False
    named = sum(bool(each.name) for each in run) * 2 > len(run) and not _is_brief(run, lines)
    rollable = run[-1].last.number in signs.DIE_SIZES
    if signs.BACK_MATTER.search(title) or "content" in title.lower():
        return just_above or (rollable and not named)
    like_rooms = len(run) > 6 and not rollable and share_of_places(run, lines) >= 0.5
    return just_above and not (named or like_rooms)


def openings(run: Run, lines: list[Line]) -> list[str]:
    """How each entry begins."""
    spans = pairwise([*(each.at for each in run), run[-1].at + 3])
    return [" ".join(line.words for line in lines[at : min(end, at + 8)]) for at, end in spans]


def share_of_places(run: Run, lines: list[Line]) -> float:
    """How many of its entries speak of rooms, doors and the like."""
    return sum(bool(signs.PLACE.search(text)) for text in openings(run, lines)) / len(run)


def share_of_place_names(run: Run) -> float:
    return sum(bool(signs.PLACE.search(each.name)) for each in run) / len(run)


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
