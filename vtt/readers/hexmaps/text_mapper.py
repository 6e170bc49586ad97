"""Text Mapper: a line for each hex and each path."""

import re

from rules.grid.hexes import Layout, hex_at
from rules.state.regions import LAST_LINE
from rules.table.wording import counted, listed
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.hexmaps.words import symbol_of, terrain_of, ways_of
from vtt.readers.text import quoted

_POINT = r"(?:-?\d{2,3}\.-?\d{2,3}(?:\.\d\d)?|-?\d\d-?\d\d(?:\d\d)?)"
_WORDS = r'(?P<words>(?: [^\W\d][\w-]*)*)(?: ?["“](?P<label>[^"“”]*)["”](?P<more>(?: [\w%().,-]+)*))?(?: \d+)?(?: #.*)?'
_HEX = re.compile(rf"(?P<at>{_POINT}){_WORDS}")
_PATH = re.compile(rf"(?P<at>{_POINT}(?:-{_POINT})+){_WORDS}")
_STYLING = re.compile(
    r"#|<|(?:include|other|option|text|glow|label|license|url) |\S+ (?:attributes|path|lib|xml) |```|[\w-]+=\""
)
_FENCED = re.compile(r"^```text-mapper\s*$(.*?)^```", re.M | re.S)
_COLOUR = re.compile(r"(?:light-|dark-|blue-)?(?:green|gr[ae]y|soil|white|dust|sand|water|poisoned|rock)")
_LONGEST_LINE = 2_000
_LAYOUTS: dict[tuple[bool, bool], Layout] = {
    (False, False): "even_columns",
    (False, True): "odd_columns",
    (True, False): "even_rows",
    (True, True): "odd_rows",
}


def read(text: str, is_sure: bool) -> HexMap | None:
    """None for any other text, such as a key whose entries begin with the same numbers."""
    fenced = _FENCED.search(text) if "```text-mapper" in text else None
    lines = [" ".join(line.split()) for line in (fenced[1] if fenced else text).splitlines()]
    said = [line for line in lines if line and not _STYLING.match(line)]
    matches = [len(line) < _LONGEST_LINE and (_HEX.fullmatch(line) or _PATH.fullmatch(line)) for line in said]
    drawn = [each for each in matches if each]
    is_sure = is_sure or bool(fenced) or any(re.fullmatch(r"include \S+\.txt", line) for line in lines)
    if not drawn or not (is_sure or _reads_as_a_map(drawn, len(said))):
        return None
    found = HexMap(
        program="Text Mapper", layout=_LAYOUTS["option horizontal" in lines, "option swap-even-odd" in lines]
    )
    unread = [line for line, match in zip(said, matches, strict=True) if not match]
    other_paths = set()
    for match in drawn:
        if match.re is _HEX:
            unread += [] if _add_hex(found, match) else [match[0]]
        elif not _add_path(found, match):
            other_paths.add(match["words"].strip() or "unnamed")
    if unread:
        found.warnings.append(f"Left out: {counted(len(unread), 'line')}, beginning with {quoted(unread[0])}.")
    if other_paths:
        found.warnings.append(f"Only roads and rivers are drawn. Left out: {listed(sorted(other_paths)[:8])}.")
    if fenced and len(text) - len(fenced[0]) > 500:
        found.warnings.append("The text around the map is left out. If it is the key, read it again as an adventure.")
    return found


def _reads_as_a_map(drawn: list[re.Match[str]], lines: int) -> bool:
    """Its words are a library's: in lower case, or else no more than the terrain."""
    plain = [each["words"] for each in drawn if each["words"].islower() or len(each["words"].split()) == 1]
    known = sum(bool(terrain_of(words) or symbol_of(words) or ways_of(words)) for words in plain)
    return len(drawn) >= 0.8 * lines and known * 2 > len(drawn)


def _point(text: str) -> tuple[int, int, int]:
    """Its column, row and level."""
    column, row, *level = map(int, text.split(".") if "." in text else re.findall(r"-?\d\d", text))
    return column, row, sum(level)


def _add_hex(found: HexMap, match: re.Match[str]) -> bool:
    column, row, level = _point(match["at"])
    if level or min(column, row) < 0:
        return False
    words = (match["words"] + (match["more"] or "")).split()
    named = " ".join(words)
    land = " ".join(word for word in words if not symbol_of(word) and not re.match(r"\d|cliff\d|arrow", word))
    icons = " ".join(word for word in land.split() if not _COLOUR.fullmatch(word))
    # The libraries draw a coast as shallow water, and lay a lake's icon on any colour.
    word = icons if terrain_of(icons) else land or named
    terrain = "sea" if word == "coast" else terrain_of(word)
    earlier = found.hexes.get(hex_at(column, row))
    here = earlier or found.add(column, row, word, terrain)
    if earlier and terrain_of(icons):
        here.word, here.terrain = word, terrain
    here.symbol = symbol_of(named) or here.symbol
    here.name(match["label"] or "")
    return True


def _add_path(found: HexMap, match: re.Match[str]) -> bool:
    points = [_point(each) for each in re.findall(rf"({_POINT})(?:-|$)", match["at"])]
    along = [hex_at(*(min(max(0, part), LAST_LINE) for part in point[:2])) for point in points if not point[2]]
    found.ways += [(way, along) for way in ways_of(match["words"])]
    return bool(ways_of(match["words"]))
