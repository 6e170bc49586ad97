"""A schema.txt as facts about paths in the JSON, so that no class's name counts."""

import json
from collections import defaultdict
from fnmatch import fnmatchcase

# What a schema.txt calls the outermost types, whatever their classes are called.
ROOTS = ("Game", "Entry", "Record", "Answer", "CharacterFile", "Manifest")


def shape(schema):
    """Pairs such as ("Game.creatures.*.hp", "type integer")."""
    types, facts = defaultdict(dict), set()
    for line in schema.splitlines():
        name, _, said = line.partition(": ")
        owner, _, field = name.rpartition(".")
        if field == "jsonl":
            facts |= {(f"{name}.{column}", "column") for column in said.split(", ")}
        elif owner:
            types[owner].setdefault("fields", {})[field] = json.loads(said)
        else:
            parts = json.loads(said)
            types[name] = {"prefixItems" if isinstance(parts[0], dict) else "enum": parts}
    return facts.union(*(_facts(types, {"$ref": root}, root, ()) for root in ROOTS if root in types))


def _facts(types, kind, path, within):
    for word, value in kind.items():
        match word:
            case "$ref" if value in within:
                yield path, f"repeats {within[::-1].index(value)} up"
            case "$ref":
                yield from _facts(types, types[value], path + _tag(types[value]), (*within, value))
            case "fields":
                yield path, "type object"
                for field, inner in value.items():
                    below = f"{path}.{field.removesuffix('?')}"
                    yield below, "optional" if field.endswith("?") else "required"
                    yield from _facts(types, inner, below, within)
            case "anyOf":
                for inner in value:
                    yield from _facts(types, inner, path, within)
            case "prefixItems":
                for place, inner in enumerate(value):
                    yield from _facts(types, inner, f"{path}.{place}", within)
            case "items" | "additionalProperties" | "propertyNames" if isinstance(value, dict):
                yield from _facts(types, value, f"{path}.{'keys' if word == 'propertyNames' else '*'}", within)
            case "enum":
                yield from ((path, f"may be {json.dumps(each)}") for each in value)
            case "type":
                yield path, f"type {value}"
            case "discriminator" | "title" | "description":
                pass
            case _:
                yield path, f"{word} {json.dumps(value, sort_keys=True)}"


def _tag(kind):
    """The members of a union are told apart by a required field that has one value."""
    fields = kind.get("fields", {})
    tags = [each["enum"][0] for name, each in fields.items() if len(each.get("enum", ())) == 1 and name[-1] != "?"]
    return f"<{tags[0]}>" if tags else ""


def breaks(old, new, upgraded=()):
    """Why JSON of the `old` shape would not be read whole as the `new`, but for paths that match `upgraded`."""
    lost = {
        (path, f"no longer: {fact}")
        for path, fact in old - new
        if not (fact == "required" and (path, "optional") in new)
        and not (fact.startswith('may be "') and (path, "type string") in new)
    }
    demanded = {
        (path, "now required")
        for path, fact in new - old
        if fact == "required" and (path.rpartition(".")[0], "type object") in old
    }
    return sorted(each for each in lost | demanded if not any(fnmatchcase(each[0], wild) for wild in upgraded))
