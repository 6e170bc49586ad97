"""Merging two people's edits of one text, word by word, so that neither loses any."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from diff_match_patch.diff_match_patch import diff_match_patch

# A figure such as 1,500 or 3/8 is one word, or two edits of it would make a third that nobody wrote.
_WORDS = re.compile(r"\w+(?:(?<=\d)[.,:/]\d\w*)*|[^\S\n]+|.", re.S)
_GLUED = re.compile(r"\w\w")
# Past this a comparison settles for a coarser answer, which is still a true one.
_PATIENCE_SECONDS = 0.25


class Wording(NamedTuple):
    author: str
    text: str


class _Edit(NamedTuple):
    """It puts `text` in place of the base's words from `start` to `end`."""

    start: int
    end: int
    side: int
    text: str


def _by_line(start: int, end: int, side: int, new: list[str], following: list[str]) -> Iterator[_Edit]:
    """A line added after "red." is apt to be given that full stop. It becomes an edit of its own, after the stop."""
    rest = following[: following.index("\n")] if "\n" in following else []
    cut = new.index("\n") if "\n" in new else 0
    if rest and new[:cut][-len(rest) :] == rest:
        if start < end or cut > len(rest):
            yield _Edit(start, end, side, "".join(new[: cut - len(rest)]))
        yield _Edit(end + len(rest), end + len(rest), side, "".join(new[cut:] + rest))
    else:
        yield _Edit(start, end, side, "".join(new))


def _compared(base: list[str], words: list[str]) -> list[tuple[int, str]]:
    """The library compares characters, so each word is given one. It sees where lines end, and keeps them whole."""
    letters = {"\n": "\n"}
    old, new = ("".join(letters.setdefault(word, chr(0x100 + len(letters))) for word in each) for each in (base, words))
    differ = diff_match_patch()  # type: ignore[no-untyped-call]
    differ.Diff_Timeout = _PATIENCE_SECONDS
    runs: list[tuple[int, str]] = differ.diff_main(old, new, False)  # type: ignore[no-untyped-call]
    differ.diff_cleanupSemanticLossless(runs)  # type: ignore[no-untyped-call]
    return runs


def _edits(base: list[str], text: str, side: int) -> Iterator[_Edit]:
    words = _WORDS.findall(text)
    runs = _compared(base, words)
    start = end = first = last = 0
    for operation, run in (*runs, (diff_match_patch.DIFF_EQUAL, "")):
        if operation == diff_match_patch.DIFF_DELETE:
            end += len(run)
        elif operation == diff_match_patch.DIFF_INSERT:
            last += len(run)
        # Two rewritten sentences have little in common but their spaces, and are not to be shuffled together.
        elif len(run) == 1 and (start, first) != (end, last) and base[end] == " ":
            end, last = end + 1, last + 1
        else:
            if (start, first) != (end, last):
                # The text's end is a line's end too.
                following = base[end : end + len(run)] + ["\n"] * (len(run) == len(base) - end == len(words) - last)
                yield from _by_line(start, end, side, words[first:last], following)
            start = end = end + len(run)
            first = last = last + len(run)


def _would_stray(base: list[str], first: _Edit, second: _Edit) -> bool:
    """Words added at either end of a line that the other took out would be left on the line beside it."""
    if first.end != second.start or first.side == second.side:
        return False
    if second.start == second.end:
        gone = "".join(base[first.start : first.end])
        return "\n" in gone and not gone.endswith("\n") and not second.text.startswith("\n")
    opens_a_line = first.start == first.end and (not first.start or base[first.start - 1] == "\n")
    return opens_a_line and "\n" in base[second.start + 1 : second.end] and not first.text.endswith("\n")


def _overlapping(base: list[str], edits: list[_Edit]) -> list[list[_Edit]]:
    groups: list[list[_Edit]] = []
    reach = 0
    for edit in sorted(edits):
        last = groups[-1][-1] if groups else None
        if last and (edit.start < reach or edit[:2] == last[:2] or _would_stray(base, last, edit)):
            groups[-1].append(edit)
        else:
            groups.append([edit])
        reach = max(reach, edit.end)
    return groups


def _applied(base: list[str], start: int, end: int, edits: list[_Edit]) -> str:
    pieces = []
    for edit in edits:
        pieces += [*base[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, *base[start:end]])


def _marked(wording: Wording) -> str:
    text = wording.text.strip()
    return f"⟦{wording.author}: {text}⟧" if text else f"⟦{wording.author} took this out⟧"


def _both(old: str, theirs: Wording, mine: Wording) -> str:
    shorter, longer = sorted((theirs.text, mine.text), key=len)
    # A save that is made twice, perhaps with more typed after it, adds its words once.
    goes_on = longer.startswith(shorter) and not _GLUED.match(longer, len(shorter) - 1)
    if shorter.split() == longer.split() or (goes_on and not old):
        return longer
    if not old and any(each.startswith("\n") or each.endswith("\n") for each in (shorter, longer)):
        return theirs.text + mine.text
    before, after = longer[: len(longer) - len(longer.lstrip())], longer[len(longer.rstrip()) :]
    return f"{before}{_marked(theirs)} {_marked(mine)}{after}"


def _joined(pieces: list[str]) -> str:
    kept: list[str] = []
    for piece in filter(None, pieces):
        kept.append(f" {piece}" if kept and _GLUED.match(kept[-1][-1] + piece[0]) else piece)
    return "".join(kept)


def merged(base: str, theirs: Wording, mine: Wording) -> str:
    """Where both changed the same words of `base`, both wordings stay, each between ⟦ and ⟧ with its author."""
    if theirs.text in (base, mine.text):
        return mine.text
    if mine.text == base:
        return theirs.text
    if not base:
        return together(theirs.text, mine.text)
    words, pieces, done = _WORDS.findall(base), list[str](), 0
    for group in _overlapping(words, [*_edits(words, theirs.text, 0), *_edits(words, mine.text, 1)]):
        start, end = group[0].start, max(each.end for each in group)
        sides = [
            Wording(wording.author, _applied(words, start, end, [each for each in group if each.side == side]))
            for side, wording in enumerate((theirs, mine))
        ]
        pieces += [*words[done:start], _both("".join(words[start:end]), *sides) if group[1:] else group[0].text]
        done = end
    return _joined([*pieces, *words[done:]]).strip()


def together(first: str, second: str) -> str:
    """Two texts with no common beginning: the first, and those paragraphs of the second that it lacks."""
    known = set(first.split("\n\n"))
    return "\n\n".join(filter(None, (first, *(each for each in second.split("\n\n") if each not in known))))
