"""The editor's boxes, worked out from the fields of `Power` and of each kind of `Effect`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct, inspect

from rules.bx.tables import spells
from rules.effects.catalogue import condition_kinds
from rules.engine import system_of
from rules.gear.wares import wares
from rules.state.book import Book
from rules.state.effects import Effect, Power
from vtt.screen.editor import wording
from vtt.screen.editor.sources import sources

Choices = list[tuple[str, str]]
MOST_SUGGESTED = 60
_ON_EVERY_EFFECT = set.intersection(*({*kind.__struct_fields__} for kind in get_args(Effect)))


class Box(Struct, kw_only=True):
    name: str
    inside: str  # the field that holds it, such as "targets"
    label: str
    hint: str
    control: Literal["text", "prose", "number", "tick", "menu", "ticks", "tags"] = "text"
    default: Any = None
    common: bool = False
    group: str = ""
    choices: Choices = []
    limits: dict[str, float | str | None] = {}  # as an input's attributes


class Kind(Struct):
    key: str
    title: str
    common: bool
    passive: bool
    boxes: list[Box]


class Layout(Struct):
    power: list[Box]
    kinds: list[Kind]
    suggested: dict[str, list[str]]  # by a box's name


def layout(book: Book) -> Layout:
    menus, kinds = _menus(book), []
    for struct in get_args(Effect):
        key = struct.__struct_config__.tag
        boxes = sorted(_boxes(book, menus, struct), key=lambda box: box.name in _ON_EVERY_EFFECT)
        own = [box.name for box in boxes if box.name not in _ON_EVERY_EFFECT]
        boxes = [box for box in boxes if not (struct.passive and box.name == "when")]
        if book.choice("game") == "bx" or key not in wording.BX_KINDS:
            _mark_common(boxes, wording.COMMON_FIELDS.get(key, own[:3]))
            title = struct.__doc__.splitlines()[0].rstrip(".")
            kinds.append(Kind(key, title, key in wording.COMMON_KINDS, struct.passive, boxes))
    power = list(_boxes(book, menus, Power))
    for box in power:
        box.group = next((title for title, names in wording.GROUPS.items() if box.name in names.split()), "")
    _mark_common(power, wording.COMMON_FIELDS["power"])
    return Layout(power, kinds, _suggested(book, (each for some in sources(book, {}).values() for each in some)))


def _mark_common(boxes: list[Box], names: Iterable[str]) -> None:
    for box in boxes:
        box.common = box.name in names


def _menus(book: Book) -> dict[str, Choices]:
    """For text fields that must name something in the campaign."""
    lists = {"cleric": "cleric", "magic_user": "arcane"}
    conditions = sorted(((key, each.name) for key, each in condition_kinds(book).items()), key=lambda each: each[1])
    return {
        "save": [("", "No save"), *system_of(book).saves.items()],
        "spell": [
            (each.key, f"{each.name} ({lists[each.list]})") for each in sorted(spells(book), key=lambda each: each.name)
        ],
        "condition": [("", "One of its own"), *conditions],
        "ware": [(each.key, each.name) for each in wares(book)],
    }


def _boxes(book: Book, menus: dict[str, Choices], struct: type, inside: str = "") -> Iterator[Box]:
    """A field with no title is the game's own bookkeeping."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        if field.name in wording.BX_ONLY and book.choice("game") != "bx":
            continue
        if isinstance(field.type, inspect.StructType):
            yield from _boxes(book, menus, field.type.cls, field.name)
        elif isinstance(field.type, inspect.Metadata) and "title" in (words := field.type.extra_json_schema or {}):
            hint = words.get("description") or wording.EXAMPLES.get(field.name, "")
            box = Box(name=field.name, inside=inside, label=words["title"], hint=hint, default=field.default)
            box = _with_control(box, field.type.type, menus)
            yield box if book.choice("game") == "bx" else _without_levels(box)


def _without_levels(box: Box) -> Box:
    said = wording.IN_THREE_D6
    box.label, box.hint = said.get(box.label, box.label), said.get(box.hint, box.hint)
    box.choices = [(key, said.get(words, words)) for key, words in box.choices]
    return box


def _choices(name: str, kind: inspect.LiteralType) -> Choices:
    known = wording.CHOICES.get(name, {})
    values = [*(each for each in known if each in kind.values), *(each for each in kind.values if each not in known)]
    return [(str(each), known.get(str(each)) or str(each).replace("_", " ").capitalize() or "None") for each in values]


def _with_control(box: Box, kind: inspect.Type, menus: dict[str, Choices]) -> Box:
    match kind:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, *_)):
            return _with_control(box, inner, menus)
        case inspect.BoolType():
            box.control = "tick"
        case inspect.IntType() | inspect.FloatType():
            step = "any" if isinstance(kind, inspect.FloatType) else 1
            box.control, box.limits = "number", {"min": kind.ge, "max": kind.le, "step": step}
        case inspect.LiteralType():
            box.control, box.choices = "menu", _choices(box.name, kind)
        case inspect.VarTupleType(item_type=inspect.LiteralType() as each):
            box.control, box.choices = "ticks", _choices(box.name, each)
        case inspect.VarTupleType(item_type=inspect.StrType()):
            box.control = "tags"
        case inspect.StrType() if box.name in menus:
            box.control, box.choices = "menu", menus[box.name]
        case inspect.StrType(max_length=most):
            box.control, box.limits = "prose" if (most or 0) > 200 else "text", {"maxlength": most}
        case _:
            raise TypeError(f"The editor has no control for {box.name}.")
    return box


def _suggested(book: Book, powers: Iterable[Power]) -> dict[str, list[str]]:
    """The words that the book's own entries have in each field, the commonest first."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for power in msgspec.to_builtins(list(powers)):
        for part in (power, power.get("targets", {}), *power.get("effects", ())):
            for name, value in part.items():
                values = value if isinstance(value, tuple | list) else [value]
                seen[name].update(each for each in values if isinstance(each, str) and each)
    found = {name: [word for word, _ in counts.most_common(MOST_SUGGESTED)] for name, counts in seen.items()}
    found = {name: words for name, words in found.items() if name not in ("name", "text", "looks")}
    found["monster"] = found["form"] = sorted({each.name for each in system_of(book).bestiary({}).values()})
    return found | {name: [*dict.fromkeys((*first, *found.get(name, ())))] for name, first in wording.SUGGESTED.items()}
