"""Changes every field that fields.py declares secret: a text gains a marker, and anything else another value."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import msgspec
from django.apps import apps
from django.db import models
from msgspec import inspect
from msgspec.structs import replace

from rules.log import Entry
from rules.state import things
from rules.state.game import Game
from vtt.models import LogEntry
from vtt.storage import games

MARKER = "zqx"


class Secret(NamedTuple):
    unless: Callable
    value: object = None


PUBLIC, GATE = "public", "gate"
DECLARED = {}
HIDDEN_WHEN = {}


def _declare(kind, name, how):
    assert (kind, name) not in DECLARED, f"{kind.__name__}.{name} is declared twice."
    DECLARED[kind, name] = how


def public(kind, names):
    for name in names.split():
        _declare(kind, name, PUBLIC)


def secret(kind, names="", *, unless=lambda it, ann: False, **values):
    for name in (*names.split(), *values):
        _declare(kind, name, Secret(unless, values.get(name)))


def hidden(kind, *, by="", when):
    HIDDEN_WHEN[kind] = when
    for name in by.split():
        _declare(kind, name, GATE)


def label(kind, name):
    return f"{kind.__name__}.{name}"


def _bare(shape):
    return _bare(shape.type) if isinstance(shape, inspect.Metadata) else shape


def _parts(shape):
    single = [getattr(shape, name) for name in ("item_type", "value_type") if hasattr(shape, name)]
    return [*getattr(shape, "types", ()), *getattr(shape, "item_types", ()), *single]


@cache
def _shapes(kind):
    return {field.name: field.type for field in inspect.type_info(kind).fields}


def stored_fields(roots=(Game, Entry)):
    """Each field of each struct that is stored, and each column of each table."""
    found, waiting = {}, [inspect.type_info(root) for root in roots]
    while waiting:
        shape = _bare(waiting.pop())
        if not isinstance(shape, inspect.StructType):
            waiting += _parts(shape)
        elif shape.cls not in found:
            found[shape.cls] = [field.name for field in shape.fields]
            waiting += [field.type for field in shape.fields]
    found |= {model: [field.name for field in model._meta.fields] for model in _models()}
    return {(kind, name) for kind, names in found.items() for name in names}


def _models():
    return apps.get_app_config("vtt").get_models()


def _sample(shape):
    """Something to put where there is nothing, since an absence is a secret too."""
    match shape := _bare(shape):
        case inspect.StructType():
            return shape.cls(**{field.name: _sample(field.type) for field in shape.fields if field.required})
        case inspect.UnionType():
            return _sample(next(each for each in shape.types if not isinstance(each, inspect.NoneType)))
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.TupleType():
            return tuple(map(_sample, shape.item_types))
        case inspect.DictType():
            return {_sample(shape.key_type): _sample(shape.value_type)}
        case inspect.ListType():
            return [_sample(shape.item_type)]
        case inspect.VarTupleType():
            return (_sample(shape.item_type),)
    return {inspect.StrType: MARKER, inspect.BoolType: False}.get(type(shape), 1)


def _other(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return f"{value}{MARKER}"
    return value + (MARKER.encode() if isinstance(value, bytes) else 7)


class Marker:
    """Marks one campaign. It is also the `ann` that declarations ask: it has her `seat`, and the unmarked `game`."""

    def __init__(self, w, only=None):
        self.campaign, self.seat, self.game = w.campaign.id, w.seats["ann"].id, w.game
        self.world, self.only, self.marked = w, only, set()

    def mark_all(self):
        """Returns the fields that it changed."""
        after = self._struct(self.game, secretly=False)
        for statement in games.changes(self.campaign, self.game, after, things.compare(self.game, after)):
            statement.run()
        for row, data in LogEntry.objects.values_list("id", "data"):
            entry = msgspec.json.decode(data, type=Entry)
            if (marked := self._struct(entry, secretly=False)) != entry:
                LogEntry.objects.filter(id=row).update(data=msgspec.json.encode(marked).decode())
        for model in _models():
            self._rows(model)
        self.world.forget()
        return self.marked

    def _chosen(self, kind, name):
        """`only` picks among the outermost secrets, and all that lies within one is marked with it."""
        return self.only is None or (kind, name) in self.only

    def _is_secret(self, thing, name):
        how = DECLARED.get((type(thing), name))
        return isinstance(how, Secret) and not how.unless(thing, self)

    def _rows(self, model):
        names = [field.name for field in model._meta.fields if isinstance(DECLARED.get((model, field.name)), Secret)]
        names = [name for name in names if self._chosen(model, name)]
        for row in model._default_manager.all() if names else ():
            changes = {name: self._column(row, name) for name in names if self._is_secret(row, name)}
            model._default_manager.filter(pk=row.pk).update(**changes)
            self.marked |= {(model, name) for name in changes}

    def _column(self, row, name):
        if (value := DECLARED[type(row), name].value) is not None:
            return value
        assert not isinstance(row._meta.get_field(name), models.ForeignKey), "A foreign key cannot be marked."
        return _other(getattr(row, name) if getattr(row, name) is not None else "")

    def _struct(self, thing, *, secretly):
        kind, changes = type(thing), {}
        wholly = kind in HIDDEN_WHEN and HIDDEN_WHEN[kind](thing, self)
        for name, shape in _shapes(kind).items():
            how, value = DECLARED.get((kind, name)), getattr(thing, name)
            if how == GATE:
                continue
            if secretly or ((wholly or self._is_secret(thing, name)) and self._chosen(kind, name)):
                given = how.value if isinstance(how, Secret) else None
                changes[name] = self._secret(value, shape) if given is None else given
                if changes[name] != value:
                    self.marked.add((kind, name))
            else:
                changes[name] = self._public(value)
        return replace(thing, **changes)

    def _public(self, value):
        if isinstance(value, msgspec.Struct):
            return self._struct(value, secretly=False)
        if isinstance(value, dict):
            return {key: self._public(each) for key, each in value.items()}
        return type(value)(map(self._public, value)) if isinstance(value, list | tuple) else value

    def _secret(self, value, shape):
        if value is None or value in ([], (), {}):
            value = _sample(shape)
        if isinstance(value, msgspec.Struct):
            return self._struct(value, secretly=True)
        match shape := _bare(shape):
            case inspect.IntType() | inspect.FloatType() if shape.le is not None and value + 7 > shape.le:
                return value - 1 if value > (shape.ge or 0) else value + 1
            case inspect.UnionType():
                return self._secret(value, next(each for each in shape.types if not isinstance(each, inspect.NoneType)))
            case inspect.LiteralType():
                return shape.values[shape.values.index(value) - 1]
            case inspect.DictType():
                return {key: self._secret(each, shape.value_type) for key, each in value.items()}
            case inspect.TupleType():
                return tuple(map(self._secret, value, shape.item_types))
            case inspect.ListType() | inspect.VarTupleType():
                return type(value)(self._secret(each, shape.item_type) for each in value)
        return _other(value)
