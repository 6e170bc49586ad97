"""Text that was wrapped to fit a page, as paragraphs again."""

import re
from itertools import pairwise

from vtt.readers.adventures import signs

_WIDEST_PAGE = 120  # characters
_FULL = 0.75  # of the widest line
_MID_SENTENCE = re.compile(r"[\w,;] ?\n[> ]*[a-z]+[ ,.]")
_BLOCK = re.compile(
    r" *(?:[-*+•] |#{1,6} |>|\||!\[|```|\w{1,2}[.)] |\*\*[^*]{1,40}(?::\*\*|\*\*:)|[A-Z][\w' ]{1,25}:)|.*[☐□]"
)
_UNJOINED = re.compile(r" *(?:#{1,6} |\||```|\[!)|.*(?:[☐□]|  $|\\$)")


def unwrapped(text: str) -> str:
    """A line that fills the page runs on. One that stops short at the end of a sentence ends its paragraph."""
    rows = text.split("\n")
    width = max((len(row) for row in rows if "](" not in row and "|" not in row), default=0)
    if width > _WIDEST_PAGE or "```" in text or not _MID_SENTENCE.search(text):
        return text
    parts = [rows[0]]
    for above, row in pairwise(rows):
        quoted = above.startswith(">") and row.startswith(">")
        upper, lower = (above[1:], row[1:]) if quoted else (above, row)
        full, stops = len(above) >= width * _FULL, above.rstrip().endswith((".", "☐", "□"))
        at_start = len(parts) == 1  # the key and the name took up some of that line
        is_figures = stops and signs.is_stat_block(lower) and "☐" not in lower
        runs_on = (
            lower.lstrip()[:1].islower()
            or ((full or (at_start and not stops)) and not is_figures)
            or upper.rstrip().endswith(",")
        )
        if upper.strip() and lower.strip() and runs_on and not (_BLOCK.match(lower) or _UNJOINED.match(upper)):
            parts[-1] = parts[-1].rstrip()
            parts.append(f" {lower.lstrip()}")
        else:
            apart = stops and row[:1].isalnum() and "☐" not in row and not re.match(r"\w{1,2}[.)] ", row)
            parts.append("\n" * (1 + apart) + row)
    return "".join(parts)
