import io
import json
import sys
from argparse import ArgumentParser
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rules.grid.hexes import hex_number
from rules.refusal import Refusal
from vtt.management.base import PlainCommand
from vtt.readers.adventures.found import AdventureFindings, FoundPlace
from vtt.readers.anything import IsAMap, read
from vtt.readers.findings import Character, Monster, RandomTable
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.maps.reading import LARGEST_BYTES, read_map
from vtt.readers.monsters.attacks import write_attacks
from vtt.readers.tables.typed import write_rows

_BROADLY = {"grassland": "clear", "lake": "water", "sea": "water"}


class Reading(NamedTuple):
    """What any kind of file comes to."""

    facts: dict[str, Any]
    summary: str
    warnings: list[str]


class Command(PlainCommand):
    help = "Show what Rushlight reads in adventures, stat blocks, tables, spreadsheets and maps. Saves nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one JSON object for each file")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every terminal can show every name
        refused = False
        for path in files:
            try:
                reading = _reading(_contents(path), path.name)
            except Refusal as refusal:
                refused = True
                if options["json"]:
                    self.stdout.write(json.dumps({"error": refusal.message}))
                else:
                    self.stderr.write(f"{path}: {refusal.message}")
                continue
            if options["json"]:
                self.stdout.write(json.dumps({**reading.facts, "warnings": reading.warnings}))
            else:
                self.stdout.write("\n  ".join([reading.summary, *reading.warnings]))
        if refused:
            sys.exit(1)


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte over is enough for the reader to refuse it.
            return file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"That file cannot be opened: {error.strerror}.") from None


def _reading(data: bytes, name: str) -> Reading:
    try:
        found = read(data, name)
    except IsAMap:
        return _map(data, name)
    if isinstance(found, AdventureFindings):
        return _adventure(found)
    if isinstance(found, HexMap):
        return _hexmap(found)
    facts = {kind: each for kind, each in msgspec.to_builtins(found).items() if each}
    if found.tables:
        facts |= {key: facts["tables"][0][key] for key in ("name", "die", "rows")}
    warnings = [f"{each.name or 'Unnamed'}: {warning}" for each in found.every() for warning in each.warnings]
    return Reading(facts, "\n".join(map(_summary, found.every())), found.warnings + warnings)


def _summary(found: Monster | Character | RandomTable) -> str:
    if isinstance(found, RandomTable):
        return f"{found.name} ({found.die or 'a chance for each row'})\n{write_rows(found.rows)}".replace("\n", "\n  ")
    figures: dict[str, object]
    if isinstance(found, Character):
        scores = {ability.upper(): score for ability, score in found.scores.items()}
        figures = {found.character_class: found.level, **scores, "AC": found.ac, "hp": found.hp}
    else:
        figures = {"number": found.count, "AC": found.ac, "HD": found.hd, "hp": "/".join(map(str, found.hp))}
        figures |= {
            "Att": " or ".join(write_attacks(found.attacks)),
            "MV": found.move,
            "ML": found.morale,
            "XP": found.xp,
            "powers": " + ".join(each.name.lower() for each in found.powers),
        }
    given = ", ".join(f"{label} {figure}" for label, figure in figures.items() if figure not in (None, ""))
    return f"{found.name or 'Unnamed'}: {given}"


def _adventure(found: AdventureFindings) -> Reading:
    adventure, tables = found.adventure, [each.table for each in found.adventure.tables]
    facts = {"name": adventure.name, "before": adventure.before, "after": adventure.after}
    lines = [f"{adventure.name}: places {len(adventure.places)}, tables {len(tables)}, pictures {len(found.pictures)}"]
    for level, places in groupby(adventure.places, lambda place: place.level):
        lines += [level] * bool(level) + [f"  {_place_summary(place)}" for place in places]
    warnings = [f"{each.key or each.name}: {said}" for each in adventure.places for said in each.contents.warnings]
    warnings += [f"{table.name}: {said}" for table in tables for said in table.warnings]
    listed = {
        "tables": [each.table for each in adventure.tables if each.printed],
        "wanderers": [each.table for each in adventure.tables if not each.printed],
    }
    return Reading(
        {**facts, "places": list(map(_place_facts, adventure.places)), **msgspec.to_builtins(listed)},
        "\n".join([*lines, *map(_summary, tables)]),
        found.warnings + adventure.warnings + warnings,
    )


def _place_facts(place: FoundPlace) -> dict[str, Any]:
    facts = {field: getattr(place, field) for field in ("key", "name", "level", "aloud", "notes", "pictures")}
    text = "\n\n".join(filter(None, (place.aloud, place.notes)))
    return {**facts, "text": text, **msgspec.to_builtins(place.contents)}


def _place_summary(place: FoundPlace) -> str:
    held = place.contents
    things = [f"{band.count} × {band.name}" for band in held.monsters]
    things += [f"{amount:,} {coin}" for coin, amount in held.coins.items()]
    marks = {"boxed text": place.aloud, "trap": held.traps, "secret door": held.secret_doors}
    things += [word for word, present in marks.items() if present]
    title = f"{place.key}. {place.name}" if place.key else place.name
    return f"{title}: {', '.join(things)}" if things else title


def _hexmap(found: HexMap) -> Reading:
    hexes = {hex_number(at): each for at, each in sorted(found.hexes.items())}
    facts = {field: getattr(found, field) for field in ("name", "program", "layout", "miles")}
    facts["hexes"] = {number: _BROADLY.get(each.terrain or "", each.terrain) for number, each in hexes.items()}
    facts["details"] = msgspec.to_builtins(hexes)
    for kind in ("roads", "rivers"):
        facts[kind] = [list(map(hex_number, along)) for way, along in found.ways if way == kind]
    counts = Counter(each.terrain or "unknown" for each in hexes.values()).most_common()
    lines = [f"{found.name}: {len(hexes):,} hexes; {', '.join(f'{what} {count:,}' for what, count in counts)}"]
    sites = {number: ", ".join(filter(None, (each.label, each.symbol))) for number, each in hexes.items()}
    lines += [f"  {number}: {site}" for number, site in sites.items() if site]
    return Reading(facts, "\n".join(lines), found.warnings)


def _map(data: bytes, name: str) -> Reading:
    plan, picture, _, warnings = read_map(data, name)
    counts = {"floor": len(plan.floor), "walls": len(plan.walls), "rooms": len(plan.rooms), "traps": len(plan.traps)}
    counts |= {"stairs": len(plan.stairs), "lights": len(plan.lamps)}
    doors = [{"x": door.x, "y": door.y, "secret": door.kind == "secret", "locked": door.locked} for door in plan.doors]
    facts = {"name": plan.name, "columns": plan.columns, "rows": plan.rows, "feet": plan.feet, **counts}
    tally = ", ".join(f"{what} {count:,}" for what, count in {**counts, "doors": len(doors)}.items())
    summary = f"{plan.name}: {plan.columns} by {plan.rows} squares of {plan.feet} ft; {tally}"
    return Reading({**facts, "doors": doors, "picture": picture is not None}, summary, warnings)
