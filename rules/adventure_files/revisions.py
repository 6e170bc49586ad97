"""Telling what a revised file has changed from what the GM has, by digests of how each thing first came."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b

import msgspec

from rules.adventure_files.rooms import FIELDS, Room
from rules.state.adventures import Adventure

Digests = dict[str, str]
# Surest first. Rooms get renumbered, renamed and rewritten, but seldom all at once.
_LIKENESSES = (
    FIELDS,
    ("level", "key", "name"),
    ("key", "name"),
    ("notes", "aloud"),
    ("name",),
    ("level", "key"),
    ("key",),
)


def digest(value: object) -> str:
    plain = " ".join(value.split()) if isinstance(value, str) else value
    return blake2b(msgspec.json.encode(plain), digest_size=5).hexdigest()


_BLANK = digest("")


def digests_of(room: Room) -> Digests:
    return {field: digest(getattr(room, field)) for field in FIELDS}


def rooms_read(adventure: Adventure) -> dict[str, Digests]:
    """By place, which may since have been forgotten."""
    return {key: each.read for key, each in adventure.originals.items() if "level" in each.read}


def paired(earlier: Mapping[str, Digests], rooms: Sequence[Digests]) -> dict[int, str]:
    """For each room that the earlier reading had too, by its index, the place that was made of it."""
    pairs: dict[int, str] = {}
    for fields in _LIKENESSES:
        waiting, taken = dict[tuple[str, ...], list[str]](), set(pairs.values())
        for key, read in earlier.items():
            if key not in taken:
                waiting.setdefault(tuple(read.get(field, "") for field in fields), []).append(key)
        for at, read in enumerate(rooms):
            likeness = tuple(read.get(field, "") for field in fields)
            found = waiting.get(likeness, [])
            # Of several that are only called "Empty room", the key is a better guide.
            is_vague = set(likeness) == {_BLANK} or (fields == ("name",) and len(found) > 1)
            if found and at not in pairs and not is_vague:
                pairs[at] = found.pop(0)
    return pairs
