"""A game as separate things, each with a key such as "clock" or "creatures/3fa9".

Storage and undo both work on these, so no rule needs code for either.
"""

from copy import copy
from typing import Any, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.roll_under import Foe

# A thing as JSON, or None where it does not exist.
Images = dict[str, str | None]

_OUTSIDE_UNDO = ("owners", "notes")
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Game) if field.name not in _OUTSIDE_UNDO}
_SHELVES = [name for name, kind in _TYPES.items() if get_origin(kind) is dict]
_SINGLES = [name for name in _TYPES if name not in _SHELVES]
# There may be thousands of these. Each is frozen, so a draft need not look through them.
_PREP = ("adventures", "places", "library", "encounters", "looks", "regions", "journal")
_DECODERS = {
    name: msgspec.json.Decoder(get_args(kind)[1] if name in _SHELVES else kind) for name, kind in _TYPES.items()
}
_NO_SHEET = Foe(name="")
_encode = msgspec.json.Encoder().encode


def creature_key(creature_id: str) -> str:
    return f"creatures/{creature_id}"


def all_keys(game: Game) -> list[str]:
    return [*_SINGLES, *(f"{shelf}/{name}" for shelf in _SHELVES for name in getattr(game, shelf))]


def get(game: Game, key: str) -> Any:
    field, _, name = key.partition("/")
    return getattr(game, field).get(name) if field in _SHELVES else getattr(game, field)


def put(game: Game, key: str, thing: Struct | None) -> None:
    field, _, name = key.partition("/")
    if field not in _SHELVES:
        # An upgrade may leave a before-image of nothing for a thing that every game has, such as the clock.
        setattr(game, field, getattr(Game(book=game.book), field) if thing is None else thing)
    elif thing is None:
        getattr(game, field).pop(name, None)
    else:
        getattr(game, field)[name] = thing


def image(thing: Struct | None) -> str | None:
    return None if thing is None else _encode(thing).decode()


def from_image(key: str, data: str | None) -> Any:
    return None if data is None else _DECODERS[key.partition("/")[0]].decode(data)


def images(game: Game, keys: list[str]) -> Images:
    return {key: image(get(game, key)) for key in keys}


def shallow_copy(game: Game) -> Game:
    """A game whose things can be replaced, but not changed in place."""
    other = copy(game)
    for field in (*_SHELVES, *_OUTSIDE_UNDO):
        setattr(other, field, dict(getattr(game, field)))
    return other


def draft(game: Game) -> Game:
    """A copy that is safe to change. Frozen things are shared, which keeps a large campaign cheap."""
    other = shallow_copy(game)
    for field in _SINGLES:
        setattr(other, field, _copied(field, getattr(game, field)))
    for field in _SHELVES:
        shelf = getattr(other, field)
        for name, thing in () if field in _PREP else shelf.items():
            shelf[name] = _copied(field, thing)
    return other


def _copied(field: str, thing: Struct | None) -> Any:
    if thing is None or thing.__struct_config__.frozen:
        return thing
    if isinstance(thing, Creature) and thing.sheet.__struct_config__.frozen:
        # Its stat block is most of a monster.
        other = _DECODERS[field].decode(_encode(replace(thing, sheet=_NO_SHEET)))
        other.sheet = thing.sheet
        return other
    return _DECODERS[field].decode(_encode(thing))


def compare(before: Game, after: Game) -> list[str]:
    """The keys of what changed.

    What did not is shared with `before` again, whole shelves too, so that views of it can be reused by identity.
    """
    changed = []
    for field in _SINGLES:
        if getattr(before, field) == getattr(after, field):
            setattr(after, field, getattr(before, field))
        else:
            changed.append(field)
    for field in _SHELVES:
        old, new = getattr(before, field), getattr(after, field)
        if old is new or (field != "creatures" and old == new):
            setattr(after, field, old)
            continue
        so_far = len(changed)
        changed += [f"{field}/{name}" for name in old if name not in new]
        for name, thing in new.items():
            was = old.get(name)
            if was is thing or was == thing:
                new[name] = was
            else:
                changed.append(f"{field}/{name}")
                if isinstance(was, Creature):
                    _share_bulk(was, thing)
        if len(changed) == so_far:
            setattr(after, field, old)
    return changed


def _share_bulk(was: Creature, now: Creature) -> None:
    """A blow leaves most of a character alone, and the views that outlast it still hold the old one."""
    if now.sheet == was.sheet:
        now.sheet = was.sheet
    if now.pack == was.pack:
        now.pack = was.pack
