"""Makes headings, paragraphs, boxed text, lists and tables of lines in reading order."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from vtt.readers.documents import markup
from vtt.readers.documents.markup import Span
from vtt.readers.documents.pdf.hyphens import Joiner
from vtt.readers.documents.pdf.page import Line

_ENDED = re.compile(r"[.!?:…][\"'”’)\]]*$")
_UNFINISHED = re.compile(r"(?:[,;(&–-]|\b(?:a|an|the|of|and|or|to|in|on|at|by|for|from|is|are|has|with|vs\.?))$")
_NUMBERED = re.compile(r"(?:[A-Z]{0,2}\d{1,4}[a-z]?|[A-Z])[.):] +[A-Z“\"]|\d{4} [A-Z]")
_DIE = re.compile(r"(?i)\d?d(?:\d+|%)|roll\b|die\b|dice\b")
_HEADING_SIZE = 1.12
_LONGEST_HEADING = 120


class Writer:
    def __init__(self, lines: list[Line], body_size: float) -> None:
        self._joiner = Joiner([piece.text for line in lines for piece in line.pieces])
        self._body_size = body_size
        self._sizes = sorted({round(line.size) for line in lines if self._is_large(line)}, reverse=True)
        steps = Counter(round((b.box.top - a.box.top) / b.size, 1) for a, b in pairwise(lines) if a.size == b.size)
        self._leading = max((step for step in steps if 0.9 <= step <= 2.5), key=steps.__getitem__, default=1.2)

    def blocks(self, items: list[Line | str]) -> Iterator[str]:
        """A string is a picture, which waits for the end of the paragraph that it interrupts."""
        lines = [each for each in items if isinstance(each, Line)]
        pictures: dict[int, list[str]] = {}
        at = 0
        for each in items:
            if isinstance(each, str):
                pictures.setdefault(at, []).append(each)
            else:
                at += 1
        yield from pictures.get(0, [])
        at = 0
        while at < len(lines):
            end = _table_end(lines, at)
            if end > at:
                yield self._table(lines[at:end])
            else:
                end = at + 1
                while (
                    end < len(lines)
                    and _table_end(lines, end) == end
                    and self._joint(lines[at], lines[end - 1], lines[end])
                ):
                    end += 1
                yield self._paragraph(lines[at:end])
            yield from (picture for place in range(at + 1, end + 1) for picture in pictures.get(place, []))
            at = end

    def _is_large(self, line: Line) -> bool:
        return line.size >= _HEADING_SIZE * self._body_size

    def _joint(self, first: Line, before: Line, line: Line) -> str:
        """A space where the line only wrapped, a line end where it was broken, and nothing between paragraphs."""
        last, size = before.pieces[-1], line.size
        if abs(before.size - size) > 0.07 * size or last.boxed != line.pieces[0].boxed or _bullet(line):
            return ""
        step = (line.box.top - before.box.bottom) / size + 1
        next_column = step < 0.3 or not before.box.in_column_with(line.box) or step > 12
        ended, goes_on = bool(_ENDED.search(last.text)), line.text[0].islower()
        if step > self._leading + 0.3 and not next_column and (ended or not goes_on):
            return ""
        if (goes_on and not ended and (len(line.cells) == 1 or not _is_short(before, line))) or (
            _UNFINISHED.search(last.text) and not _is_bold(line)
        ):
            return " "
        if (_NUMBERED.match(line.text) and (ended or _NUMBERED.match(first.text) or len(line.cells) > 1)) or (
            _is_bold(before) and not _is_bold(line) and first is before and _is_short(before, line)
        ):
            return ""
        if ended and re.match(r"\d{1,4}[a-z]? [A-Z]", line.text):
            return ""
        if self._is_large(line) and not _is_short(before, line):
            return "" if next_column or line.text[0].isdigit() else " "
        if _is_short(before, line) or len(line.cells) > 1:
            return "" if ended or next_column or _is_bold(line) or self._is_large(line) else "\n"
        indented = not next_column and 0.7 * size < line.box.left - before.box.left < 4 * size and first is not before
        outdented = not next_column and 0.7 * size < before.box.left - line.box.left < 4 * size and first is not before
        return "" if ended and (indented or outdented or _has_label(line)) else " "

    def _paragraph(self, lines: list[Line]) -> str:
        runs = [lines[0].pieces]
        for before, line in pairwise(lines):
            if self._joint(lines[0], before, line) == "\n":
                runs.append([])
            runs[-1] += line.pieces
        spans = [span for run in runs for span in (*self._joiner.joined(run), Span("\n"))]
        if self._is_large(lines[0]) and len(markup.plain(spans)) <= _LONGEST_HEADING:
            return markup.heading(self._sizes.index(round(lines[0].size)) + 1, spans)
        if bullet := _bullet(lines[0]):
            spans[0] = spans[0]._replace(text=spans[0].text.removeprefix(bullet))
        text = markup.item("", 0, markup.inline(spans)) if bullet else markup.inline(spans)
        is_prose = len(lines[0].cells) == 1 and not (len(lines) == 1 and _is_bold(lines[0]))
        return markup.quote(text) if lines[0].pieces[0].boxed and is_prose else text

    def _table(self, lines: list[Line]) -> str:
        widest = max(lines, key=lambda line: len(line.cells))
        rows = []
        for line in lines:
            row = [""] * len(widest.cells)
            for at, cell in enumerate(line.cells):
                if len(line.cells) < len(row):
                    at = min(
                        range(len(row)), key=lambda column: abs(widest.cells[column][0].box.left - cell[0].box.left)
                    )
                row[at] = f"{row[at]} {markup.inline(self._joiner.joined(cell))}".strip()
            rows.append(row)
        return markup.table(rows)


def _table_end(lines: list[Line], start: int) -> int:
    """A table has a header. Other lines with wide gaps, such as hanging keys and hit point boxes, are only lines."""
    header = lines[start]
    first = header.cells[0][0].text
    if len(header.cells) < 2 or _bullet(header) or first.endswith((":", ".", ")")):
        return start
    if not _DIE.match(first) and re.search(r"\d", header.text) and not (_is_bold(header) and not first[0].isdigit()):
        return start
    end = start + 1
    while end < len(lines) and len(lines[end].cells) > 1 and not _bullet(lines[end]):
        if _DIE.fullmatch(lines[end].cells[0][0].text) or abs(lines[end].size - lines[start + 1].size) > 1:
            break
        end += 1
    return end if end - start > 2 else start


def _bullet(line: Line) -> str:
    found = markup.BULLET.match(line.text) or re.fullmatch(r"[-–—*o]", line.pieces[0].text)
    return found[0] if found else ""


def _is_bold(line: Line) -> bool:
    return all(span.bold for piece in line.pieces for span in piece.spans if re.search(r"\w", span.text))


def _is_short(before: Line, line: Line) -> bool:
    """The next word would have fitted."""
    piece = line.pieces[0]
    word = piece.box.width * (len(piece.text.split()[0]) + 1) / len(piece.text)
    return before.pieces[-1].box.right + 1.2 * word + line.size < before.right_margin


def _has_label(line: Line) -> bool:
    """It opens with a bold key, or with a bold name and a colon."""
    opening = line.pieces[0].spans[0]
    rest = line.text[len(opening.text) :]
    keyed = re.fullmatch(r"(?:\w+ )?[A-Z]{0,2}\d{1,4}[a-z]?\W*", opening.text) and re.match(r"\W*[A-Z]", rest)
    return opening.bold and bool(keyed or opening.text.endswith((":", ".")) or rest[:1] in ("", ":"))
