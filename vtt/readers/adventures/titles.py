"""What a title between the entries of a key stands for."""

from itertools import takewhile

from vtt.readers.adventures import signs
from vtt.readers.adventures.labels import Label, label_of
from vtt.readers.adventures.lines import Line, calmed

NO_HEADING = 7  # the depth of a title that is only bold or in capitals


def title_of(line: Line) -> str:
    """A lair's title may run into its text."""
    label = None if line.is_title else label_of(line)
    title = line.words[: label.length] if label and label.name else line.words if line.is_title else line.bold
    return calmed((title or line.words).strip(" :."))


def depth_of(line: Line) -> int:
    return line.depth or NO_HEADING


def names_a_level(title: str) -> bool:
    if signs.LEVEL.search(title) and not signs.BACK_MATTER.search(title):
        return True
    return not (signs.BARE_KEY_TITLE.fullmatch(title) or is_aside(title))


def is_aside(title: str) -> bool:
    listed = signs.LIST_TITLE.search(title) and not signs.PLACE.search(title)
    return bool(listed or signs.BACK_MATTER.search(title) or signs.DIE.search(title))


def is_unkeyed_room(at: int, entry: Label, lines: list[Line]) -> bool:
    """An entrance is often set like the rooms, and has no number."""
    line = lines[at]
    if not line.is_title:
        return _is_run_in_entrance(line, entry)
    if signs.LEVEL.search(line.words) or not line.depth or line.depth != entry.style.depth:
        return False
    return bool(signs.ENTRANCE.search(line.words) or signs.PLACE.search(line.words)) and not is_room_part(at, lines)


def _is_run_in_entrance(line: Line, entry: Label) -> bool:
    name = line.bold or line.words.partition(":")[0]
    alike = bool(line.bold) if entry.style.setting == "bold" else entry.style.setting == "capitals" and name.isupper()
    return alike and len(name) < 30 and bool(signs.ENTRANCE.search(name)) and not line.bullet


def is_room_part(at: int, lines: list[Line]) -> bool:
    """Its treasure, say, or a monster's name over its figures."""
    below = " ".join(line.words for line in takewhile(lambda line: not line.depth, lines[at + 1 : at + 6])).strip()
    title = lines[at].words
    is_part = signs.ROOM_PART.match(title) and len(title.split()) < 3 and not signs.KEY_TITLE.search(title)
    return bool(is_part) or signs.is_stat_block(below) or signs.has_figures(title)


def stands_alone(at: int, lines: list[Line]) -> bool:
    line, above = lines[at], lines[at - 1].words
    short = 2 < len(line.words) < 40 and line.words[0].isupper() and line.words[-1].isalnum()
    return short and not line.bullet and above[-1:] in ("", ".") and not signs.has_figures(line.words)
