"""Which runs of labels are the key."""

from bisect import bisect
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from rules.refusal import Refusal
from vtt.readers.adventures import signs
from vtt.readers.adventures.labels import Label, labels_of
from vtt.readers.adventures.lines import Line
from vtt.readers.adventures.runs import (
    Run,
    is_table,
    lead_in,
    merged,
    openings,
    runs_of,
    share_of_place_names,
    share_of_places,
    step,
    usual_length,
)

_PROMINENCE = {"heading": 3, "bold": 2, "capitals": 2, "row": 2, "plain": 0}
_KEY_WORDS = ("key", "the key", "room key", "map key", "dungeon key")
_MOST_RUNS = 150
_MOST_LABELS = 5000


class Key(NamedTuple):
    entries: list[Label]
    sections: list[Label]  # lairs and chapters, which are lettered or numbered too


def find_key(lines: list[Line]) -> Key:
    labels = labels_of(lines)
    if len(labels) > _MOST_LABELS:
        raise Refusal(f"That is too long: a text may have {_MOST_LABELS:,} numbered lines. Bring it in parts.")
    runs = merged([run for run in runs_of(labels, lines) if not is_table(run, lines)])
    runs = [run for run in runs if _has_text(run, lines) and _counts_steadily(run, lines)]
    runs = sorted(runs, key=lambda run: _weight(run, lines), reverse=True)[:_MOST_RUNS]
    runs = [run for run in runs if not _is_index(run, runs, lines)]
    if any(len(run) > 1 and run[0].style.alphabet != "small letters" for run in runs):
        runs = [run for run in runs if run[0].style.alphabet != "small letters"]  # the parts of a room
    runs = _without_preliminaries(runs, lines)
    roomy = [run for run in runs if len(run) > 1 and _is_like_rooms(run, lines)]
    outlines = [run for run in runs if _is_outline(run, roomy, lines)]
    runs = [run for run in runs if run not in outlines]
    main = next((run for run in runs if len(run) > 1 and not _is_inside(run, runs, lines)), None)
    main = main or next((run for run in runs if run[0].stands_out and (run[0].name or run[0].style.word)), None)
    if not main:
        return Key([], [])
    chosen, sections = [main], [label for run in outlines for label in run]
    for run in runs:
        if run is main:
            continue
        if _belongs(run, chosen, lines):
            chosen.append(run)
        elif run[0].style.alphabet in ("letters", "roman") and lines[run[0].at].is_title and len(run) == 1:
            sections += run
    return Key(sorted((label for run in chosen for label in run), key=lambda each: each.at), sections)


def _without_preliminaries(runs: list[Run], lines: list[Line]) -> list[Run]:
    """A list that a colon announces, above the title "Key", is no part of it."""
    above = [(run, next(iter(lead_in(run, lines)), Line(0, ""))) for run in runs]
    titled = (run[0].at for run, line in above if len(run) > 2 and line.words.strip(": ").lower() in _KEY_WORDS)
    start = min(titled, default=0)
    return [
        run for run, line in above if run[-1].at >= start or not (line.words.endswith(":") and len(line.words) > 40)
    ]


def _weight(run: Run, lines: list[Line]) -> float:
    named = sum(each.name[:1].isalpha() for each in run) / len(run)
    worth = 1 + _PROMINENCE[run[0].style.setting] / 2 + named + 2 * bool(run[0].style.word)
    return len(run) * worth * (0.3 + share_of_places(run, lines)) * sqrt(min(usual_length(run, lines), 300))


def _has_text(run: Run, lines: list[Line]) -> bool:
    """The numbers on a map have none."""
    bare = sum(not any(char.islower() for char in text) and len(text) < 12 for text in openings(run, lines))
    return bare * 2 < len(run)


def _counts_steadily(run: Run, lines: list[Line]) -> bool:
    if run[0].stands_out and (run[0].style.stop not in ("", "after") or run[0].style.word or run[0].first.series):
        return True
    if run[0].style.alphabet == "hexes":
        return True
    steady = sum(step(before, after) == 1 for before, after in pairwise(run))
    if run[0].style.stop and run[0].style.stop != "after":
        # An author may leave out the empty rooms.
        is_sparse = len(run) > 3 and (bool(run[0].first.series) or share_of_places(run, lines) >= 0.5)
        return is_sparse or steady * 2 >= len(run) - 1
    return steady >= (1 if run[0].stands_out else 3) and steady * 2 >= len(run) - 1


def _is_index(run: Run, runs: list[Run], lines: list[Line]) -> bool:
    """A list of contents, a summary or a map's legend repeats the key's names and says less."""
    if len(run) < 2:
        return False
    said = {each.key: lines[each.at].words[:80].lower() for each in run}
    length = usual_length(run, lines)
    for other in runs[:20]:
        names = [(each.key, each.name.lower().removeprefix("the ")[:6]) for each in other if each.name]
        repeats = sum(name in said.get(key, "") for key, name in names) * 3 >= len(run) * 2
        is_apart = other[0].style != run[0].style  # two levels that are set alike may be named alike
        if repeats and (is_apart or length <= 100) and usual_length(other, lines) > length * (1 if is_apart else 1.5):
            return True
    return False


def _holder(run: Run, outer: Run, lines: list[Line]) -> int | None:
    """Which entry of the outer run this one lies within."""
    at = bisect(outer, run[0].at, key=lambda each: each.at) - 1
    if at < 0 or outer is run:
        return None
    if at + 1 < len(outer):
        return at if run[-1].at < outer[at + 1].at else None
    depth = outer[at].style.depth or 6
    between = lines[outer[at].at + 1 : run[0].at + 1]
    ended = any(
        0 < line.depth <= depth
        or (line.is_title and not outer[at].style.depth and not signs.ROOM_PART.match(line.words))
        for line in between
    )
    return None if ended else at


def _is_inside(run: Run, runs: list[Run], lines: list[Line]) -> bool:
    """Whether it is a list in another's entry, which may well be longer than the key itself."""
    return any(
        len(outer) > 1 and _rank(outer[0]) >= _rank(run[0]) and _holder(run, outer, lines) not in (None, len(outer) - 1)
        for outer in runs
    ) or any(
        len(outer) > 1 and _rank(outer[0]) > _rank(run[0]) and _holder(run, outer, lines) is not None for outer in runs
    )


def _rank(label: Label) -> tuple[int, int, int]:
    return _PROMINENCE[label.style.setting] or 2 * label.stands_out, -label.style.depth, -label.style.indent


def _is_outline(run: Run, roomy: list[Run], lines: list[Line]) -> bool:
    """Whether its entries are chapters or lairs, which hold the rooms."""
    titles = all(lines[each.at].is_title or (each.name and each.length >= len(lines[each.at].words)) for each in run)
    lettered = run[0].style.alphabet in ("letters", "roman") and all(each.name for each in run)
    if not (titles or lettered) or run[0].style.alphabet == "hexes" or run[0].style.word in ("room", "hex"):
        return False
    holding: set[int] = set()
    rooms = 0
    for inner in roomy:
        if _rank(inner[0]) > _rank(run[0]) and run[0].style.alphabet == inner[0].style.alphabet:
            continue
        plain = not run[0].stands_out and share_of_place_names(inner) >= 0.3  # where chapters can look no different
        # A site is named like a room, but its name has a line to itself and those of its rooms do not.
        sites = titles and all(each.length < len(lines[each.at].words) - 20 for each in inner)
        if inner[0].style == run[0].style and (
            not plain or (share_of_place_names(run) and not sites) or _holder(inner, run, lines) is None
        ):
            continue
        if run[0].style.alphabet in ("letters", "roman") and inner[0].style.alphabet == "numbers":
            within = [each for each in inner if _holder([each], run, lines) is not None]
        else:
            within = inner if _holder(inner, run, lines) is not None or _rank(inner[0]) < _rank(run[0]) else []
            within = [each for each in within if each.at > run[0].at and not each.first.part]
        holding |= {bisect(run, each.at, key=lambda label: label.at) for each in within}
        rooms += len(within)
    chapters = share_of_place_names(run) <= 1 / 3 and len(run) < 10
    return rooms > len(run) and (len(holding) * 2 > len(run) or (titles and chapters and rooms >= 4))


def _is_like_rooms(run: Run, lines: list[Line]) -> bool:
    places = share_of_places(run, lines)
    if run[0].style.setting == "heading" or run[0].style.word:
        return True
    named = share_of_place_names(run)
    if run[0].stands_out and named >= 0.3:
        return True
    above = lead_in(run, lines)
    introduced = above and above[0].words.endswith(":") and not signs.KEY_TITLE.search(above[0].words)
    return len(run) > 2 and not introduced and places >= 0.5 and usual_length(run, lines) > 60


def _belongs(run: Run, chosen: list[Run], lines: list[Line]) -> bool:
    """Whether a further run is more of the key: another level, or rooms out of their order."""
    label, model = run[0], chosen[0][0]
    own, known = {each.key for each in run}, {each.key for outer in chosen for each in outer}
    holder = next((outer for outer in chosen if _holder(run, outer, lines) is not None), None)
    alike = _look(label, lines) == _look(model, lines)
    if alike and label.stands_out:
        could_be_list = label.style.setting == "bold" and not label.style.word and label.style.alphabet != "hexes"
        if holder and could_be_list and own & {each.key for each in holder}:
            return label.at > holder[-1].at and share_of_places(run, lines) >= 0.4
        return _is_not_appendix(run, lines)
    carries_on = alike and len(run) > 1 and label.first != ("", 1, "") and not own & known
    if carries_on and (all(each.name for each in run) or share_of_places(run, lines) >= 0.5):
        return True
    if holder and (label.at < holder[-1].at or _rank(label) < _rank(holder[-1]) or len(run) < 3):
        return False
    if not label.stands_out and any(label.at < each[0].at < run[-1].at for each in chosen):
        return False
    later = label.first.number > 1
    if not alike and ((own <= known and (later or lines[label.at].bullet)) or (later and label.style.indent)):
        return False  # remarks on rooms that came before
    if len(run) < 2:
        return alike and label.style.alphabet == "letters" and bool(label.name)
    return _is_a_level(run, model, lines, within_last=bool(holder))


def _look(label: Label, lines: list[Line]) -> tuple[object, ...]:
    """What stays the same from one level's key to the next."""
    style = label.style
    return style.setting, style.depth, style.indent, style.word, bool(style.stop), lines[label.at].bullet


def _is_a_level(run: Run, model: Label, lines: list[Line], within_last: bool) -> bool:
    """For a run that only its title and its words can speak for."""
    label, above = run[0], lead_in(run, lines)
    alike = _look(label, lines) == _look(model, lines)
    if (alike or label.stands_out) and any(signs.LEVEL.search(line.words) for line in above if line.is_title):
        return True
    if _rank(label) < _rank(model) and not label.stands_out:
        return len(run) > 3 and _is_like_rooms(run, lines) and label.at > model.at
    if (within_last and above and above[0].words.endswith(":")) or not _is_not_appendix(run, lines):
        return False
    if alike:
        return share_of_places(run, lines) >= 0.4
    return share_of_place_names(run) >= 0.3 or (not label.style.depth and _is_like_rooms(run, lines))


def _is_not_appendix(run: Run, lines: list[Line]) -> bool:
    """New monsters and handouts may be numbered just as the rooms are."""
    titles = [line.words for line in lead_in(run, lines) if line.is_title]
    listed = titles and (signs.BACK_MATTER.search(titles[0]) or signs.LIST_TITLE.search(titles[0]))
    return not listed or run[0].first.number > 1 or share_of_place_names(run) >= 0.5
