"""The shape of all the JSON that is stored or exported."""

import json

import msgspec

from rules.bx import tables
from rules.engine import system_of
from rules.gear.wares import wares
from rules.log import Entry
from rules.options import OPTIONS, PRESETS
from rules.state.book import Book
from rules.state.game import Game
from tests.saves.shapes import ROOTS
from vtt.actions.perform import Answer
from vtt.actions.steps import Record
from vtt.archive.character_file import CharacterFile
from vtt.archive.layout import PARTS, Manifest


def schema():
    roots = dict(zip(ROOTS, (Game, Entry, Record, Answer, CharacterFile, Manifest), strict=True))
    return "".join(f"{part.file}: {', '.join(part.columns)}\n" for part in PARTS) + described(roots)


def described(roots):
    """A line for each field, so that a change reads well in a diff. `roots` gives outermost types their names."""
    references, shapes = msgspec.json.schema_components(roots.values(), ref_template="{name}")
    for root, reference in zip(roots, references, strict=True):
        shapes[root] = shapes[reference["$ref"]]
    lines = []
    for name, shape in shapes.items():
        if "properties" not in shape:
            lines.append(f"{name}: {json.dumps(shape.get('prefixItems') or shape['enum'], sort_keys=True)}")
        for field, kind in shape.get("properties", {}).items():
            lines.append(f"{name}.{field}{'?' * (field not in shape['required'])}: {json.dumps(kind, sort_keys=True)}")
    return "\n".join(sorted(lines)) + "\n"


def keys():
    """What stored games refer to by name. More may come, but none may go."""
    found = {f"option {key}: {choice}" for key, option in OPTIONS.items() for choice in option.choices}
    for preset in PRESETS:
        book = Book(preset)
        found |= {f"preset {preset}: {key} {book.choice(key)}" for key in OPTIONS}
        found |= {f"ware {each.key}" for each in wares(book)} | {f"spell {each.key}" for each in tables.spells(book)}
        found |= {f"class {key}" for key in tables.classes(book)} | {
            f"monster {key}" for key in system_of(book).bestiary({})
        }
    return found
