"""The shape of all the JSON that is stored or exported."""

import json

import msgspec

from rules.log import Entry
from rules.state.game import Game
from vtt.actions.perform import Answer
from vtt.actions.steps import Record
from vtt.archive.character_file import CharacterFile
from vtt.archive.layout import PARTS, Manifest


def schema():
    """A line for each field, so that a change reads well in a diff."""
    _, shapes = msgspec.json.schema_components(
        [Game, Entry, Record, Answer, CharacterFile, Manifest], ref_template="{name}"
    )
    lines = [f"{part.file}: {', '.join(part.columns)}" for part in PARTS]
    for name, shape in shapes.items():
        if "properties" not in shape:
            lines.append(f"{name}: {json.dumps(shape.get('prefixItems') or shape['enum'], sort_keys=True)}")
        for field, kind in shape.get("properties", {}).items():
            lines.append(f"{name}.{field}{'?' * (field not in shape['required'])}: {json.dumps(kind, sort_keys=True)}")
    return "\n".join(sorted(lines)) + "\n"
