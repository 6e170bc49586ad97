"""The bestiary's powers and kinds, and the common powers that any monster can take by name."""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.data_files import load
from rules.state.bx import StatBlock
from rules.state.effects import Power


class _Row(msgspec.Struct, forbid_unknown_fields=True):
    of: list[str]
    common: list[str] = []
    powers: list[dict[str, Any]] = []


@cache
def common_powers() -> dict[str, Power]:
    """By the words that a stat block would use, such as "energy drain"."""
    return load("bx/tables/common_powers.toml", dict[str, Power])


def _power(fields: dict[str, Any]) -> Power:
    like = msgspec.to_builtins(common_powers()[fields.pop("like")]) if "like" in fields else {}
    return msgspec.convert(like | fields, Power)


def with_their_powers(printed: dict[str, StatBlock]) -> dict[str, StatBlock]:
    for kind, keys in load("bx/tables/monster_kinds.toml", dict[str, list[str]]).items():
        for key in keys:
            printed[key] = replace(printed[key], tags=(*printed[key].tags, kind))
    for row in load("bx/tables/monster_powers.toml", list[_Row]):
        powers = (*(common_powers()[name] for name in row.common), *map(_power, row.powers))
        for key in row.of:
            printed[key] = replace(printed[key], powers=printed[key].powers + powers)
    return printed
