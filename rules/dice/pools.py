"""Reading one group of like dice with its suffixes, such as 4d6kh3."""

import re
from dataclasses import replace

from rules.dice.formula import COMPARISONS, Pool
from rules.refusal import Refusal

MOST_DICE = 200
MOST_SIDES = 10_000

POOL = re.compile(r"(?:(\d+)\s*d\s*|d)(\d+|%)", re.I)
_KEEP = re.compile(r"(?: (?=(?:[kd][hl]\d*|k\d+)\b))?(kh|kl|dh|dl|ph|pl|k(?![a-z])|d(?=\d))(\d*)|-([lh])\b", re.I)
_KEEP_IN_WORDS = re.compile(
    r",? (k|d)(?:eep|rop)(?:p?ing)? (?:the )?(?:(\d+) )?(high|low)(?:est)?\b(?: (\d+)\b)?", re.I
)
_REROLL = re.compile(r" ?(ro|rr|r)(<=|>=|<|>|=)?(\d+)", re.I)
_LIMIT = re.compile(r" ?(min|mi|max|ma)(\d+)", re.I)
# An x that is followed by a number multiplies, as it does in print.
_EXPLODE = re.compile(r"(?:!!?o?|e(?=[\d<>=])|xo)(?:(<=|>=|<|>|=)?(\d+))?|x(?![a-z]|\s*(?:[\d(]|d[\d%]))", re.I)


def read_pool(found: re.Match[str]) -> tuple[Pool, int]:
    """The pool that starts with `found`, and where it ends."""
    pool = _plain(int(found[1] or 1), found[2])
    text, end = found.string, found.end()
    if words := _KEEP_IN_WORDS.match(text, end):
        # Padded, so that what follows stays where it was.
        short = f"{words[1]}{words[3][0]}{words[2] or words[4] or 1}"
        text, end = text[:end] + short.rjust(len(words[0])) + text[words.end() :], words.end() - len(short)
    readers = {_KEEP: _keep, _REROLL: _reroll, _LIMIT: _limit, _EXPLODE: _explode}
    while suffix := next(filter(None, (pattern.match(text, end) for pattern in readers)), None):
        if pool.digits > 1:
            raise Refusal(f"{pool} is read as digits, so it cannot take “{suffix[0]}”.")
        # Taking the reader out leaves a repeated suffix behind, to be refused as a leftover.
        pool = replace(readers.pop(suffix.re)(pool, suffix), suffix=pool.suffix + suffix[0].lower().strip())
        end = suffix.end()
    return pool, end


def _plain(count: int, sides: str) -> Pool:
    if not 1 <= count <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE} dice at a time.")
    if sides in ("%", "00"):
        return Pool(count, 100)
    if sides in ("66", "666"):
        return Pool(count, 6, digits=len(sides))
    if not 1 <= int(sides) <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
    return Pool(count, int(sides))


def _keep(pool: Pool, suffix: re.Match[str]) -> Pool:
    kind = (suffix[1] or "d" + suffix[3]).lower()
    number = int(suffix[2] or 1)
    keep = number if kind[0] == "k" else pool.count - number
    if not 1 <= keep <= pool.count:
        raise Refusal(f"“{suffix[0]}” does not fit a roll of {pool.count} dice.")
    return replace(pool, keep=keep, keep_highest=kind in ("k", "kh", "d", "dl", "pl"))


def _faces(pool: Pool, suffix: str, comparison: str | None, number: int) -> frozenset[int]:
    if comparison in ("<", ">"):
        raise Refusal(f"Dice rollers disagree on “{suffix}”. Write {comparison}= with the face you mean.")
    matches = COMPARISONS[comparison or "="]
    faces = frozenset(face for face in range(1, pool.sides + 1) if matches(face, number))
    if not faces:
        raise Refusal(f"No face of a d{pool.sides} matches “{suffix}”.")
    if len(faces) == pool.sides:
        raise Refusal(f"“{suffix}” matches every face, so the roll would never end.")
    return faces


def _reroll(pool: Pool, suffix: re.Match[str]) -> Pool:
    kind = suffix[1].lower()
    if kind == "r":
        raise Refusal(f"Dice rollers disagree on “{suffix[0]}”. Write ro to reroll once, or rr to keep rerolling.")
    return replace(pool, reroll=_faces(pool, suffix[0], suffix[2], int(suffix[3])), reroll_once=kind == "ro")


def _limit(pool: Pool, suffix: re.Match[str]) -> Pool:
    if suffix[1].lower().startswith("mi"):
        return replace(pool, least=int(suffix[2]))
    return replace(pool, most=int(suffix[2]))


def _explode(pool: Pool, suffix: re.Match[str]) -> Pool:
    faces = _faces(pool, suffix[0], suffix[1], int(suffix[2] or pool.sides))
    return replace(pool, explode=faces, explode_once="o" in suffix[0].lower())
