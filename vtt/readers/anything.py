"""The one reader: it works out what it was given from what that holds."""

import re
from pathlib import PureWindowsPath
from typing import Literal

from rules.refusal import Refusal
from rules.table.wording import listed
from vtt.readers import foundry
from vtt.readers.adventures.found import AdventureFindings
from vtt.readers.adventures.reading import read_adventure, recognise_adventure
from vtt.readers.character_text import read_characters
from vtt.readers.documents import Document, is_document, read_document
from vtt.readers.documents.markdown_files import name_as_words
from vtt.readers.findings import LONGEST_NAME, MOST_FINDINGS, Findings
from vtt.readers.hexmaps import reading as hexmaps
from vtt.readers.hexmaps import worldographer
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.json_file import as_utf8, top_keys
from vtt.readers.maps import reading as maps
from vtt.readers.monsters.stat_blocks import read_stat_blocks
from vtt.readers.monsters.vault_notes import read_vault_note
from vtt.readers.spreadsheets import read_spreadsheet
from vtt.readers.tables.among import split_tables
from vtt.readers.tables.ranges import DIE
from vtt.readers.tables.typed import read_list, read_tables
from vtt.readers.text import decoded, tidy
from vtt.readers.workbooks import sheets_of

__all__ = ["LARGEST_BYTES", "IsAMap", "Kind", "read"]

Kind = Literal["", "monsters", "table", "adventure", "hexmap"]
LARGEST_BYTES = 2 * 1024 * 1024
KNOWN = "Rushlight reads adventures, stat blocks, tables, CSV of monsters or characters, Foundry exports and maps."
# A brace, or a list of them, after any byte order mark. UTF-16 puts noughts between the characters.
_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s\x00]{0,200}(?://[^\n]{0,200}\n)?(?:\[[\s\x00]{0,200})?\{")


class IsAMap(Refusal):
    """Maps have a reader of their own, `maps.reading.read_map`."""

    def __init__(self) -> None:
        super().__init__("That is a map.")


def read(data: bytes, name: str = "", kind: Kind = "") -> Findings:
    """`kind` settles a text that could be read two ways."""
    if len(data) > maps.LARGEST_BYTES:
        raise Refusal(f"That file is too large: a map may be {maps.LARGEST_BYTES // 1024**2} MB.")
    if data.startswith(worldographer.GZIP):
        return _named(worldographer.read(data), name)
    if (sheets := sheets_of(data)) is not None:
        return _named(_workbook(sheets, kind), name)
    if is_document(data):
        return _named(_document(read_document(data, name), kind), name)
    if re.match(rb"```(?!statblock|ya?ml|text-mapper)", data):  # copied from a chat or a forum
        data = data.partition(b"\n")[2].rstrip().removesuffix(b"```")
    keys = top_keys(data := as_utf8(data)) if _JSON.match(data) else None
    if keys and keys & maps.READERS.keys():
        raise IsAMap
    if keys and (hexmap := hexmaps.from_json(data, keys)):
        return _named(hexmap, name)
    if keys is None and b"data:image/" in data:  # Markdown with its pictures inside it
        return _named(_document(read_document(data, name), kind), name)
    if len(data) > LARGEST_BYTES:
        raise Refusal(f"That file is too large: anything but a map may be {LARGEST_BYTES // 1024**2} MB.")
    if keys is not None:
        return _named(_json(data, keys), name)
    return _named(_document(Document(title=PureWindowsPath(name).stem, text=decoded(data)), kind), name)


def _document(document: Document, kind: Kind) -> Findings:
    found = _hexmap(document.text, kind) or _adventure(document, kind) or _vault_note(document, kind)
    found = found or _text(tidy(document.text), kind)
    found.warnings = document.warnings + found.warnings
    return found


def _hexmap(text: str, kind: Kind) -> HexMap | None:
    found = hexmaps.from_text(text, is_sure=bool(kind)) if kind in ("", "hexmap") else None
    if kind == "hexmap" and not found:
        raise Refusal(f"No hexes were found. {hexmaps.KNOWN}")
    return found


def _adventure(document: Document, kind: Kind) -> AdventureFindings | None:
    if kind in ("monsters", "table") or not document.text.strip():
        return None
    adventure = (read_adventure if kind else recognise_adventure)(document.text, document.title)
    if adventure and not adventure.places:
        raise Refusal("No key was found. Begin each room on a line of its own, with its number: 1. Guard room.")
    return AdventureFindings(adventure=adventure, pictures=document.pictures) if adventure else None


def _workbook(sheets: dict[str, str], kind: Kind) -> Findings:
    whole = Findings()
    for name, text in sheets.items():
        try:
            if hexmap := _hexmap(text, kind):
                others = [each for each in sheets if each != name]
                hexmap.warnings += [f"Only the sheet {name} is read, and not {listed(others)}."] * bool(others)
                return hexmap
            found = _named(_text(tidy(text), kind), name)
        except Refusal as refusal:
            whole.warnings.append(f"The sheet {name} is left out: {refusal.message}")
            continue
        whole.monsters += found.monsters
        whole.characters += found.characters
        whole.tables += found.tables
        whole.warnings += found.warnings
    if not whole.every():
        raise Refusal(" ".join(whole.warnings[:3]) or "That workbook is empty.")
    return whole


def _vault_note(document: Document, kind: Kind) -> Findings | None:
    monsters = read_vault_note(document.text, document.title) if kind != "table" else []
    return Findings(monsters=monsters) if monsters else None


def _named(found: Findings, name: str) -> Findings:
    if isinstance(found, HexMap):
        return found.finish(name_as_words(PureWindowsPath(name).stem))
    if len(found.every()) > MOST_FINDINGS:
        raise Refusal(f"One paste may hold {MOST_FINDINGS} monsters, characters or tables. Paste it in parts.")
    for table in found.tables:
        table.name = table.name or tidy(re.sub(r"[_-]", " ", PureWindowsPath(name).stem))[:LONGEST_NAME].capitalize()
    return found


def _json(data: bytes, keys: set[str]) -> Findings:
    if "results" in keys:
        return foundry.read_roll_table(data)
    if "type" in keys and keys & {"system", "data"}:
        return foundry.read_actor(data)
    raise Refusal(f"That is JSON, but not of a known kind. {KNOWN}")


def _text(text: str, kind: Kind) -> Findings:
    if not text.strip():
        raise Refusal("That is empty.")
    if kind != "table":
        if sheet := read_spreadsheet(text):
            if not sheet.every():
                raise Refusal("No row of that spreadsheet has both a name and a figure.")
            return _with_table(sheet, text) if sheet.monsters and not kind else sheet
        if not kind and (characters := read_characters(text)):
            return Findings(characters=characters)
        if monsters := read_stat_blocks(text):
            found = Findings(monsters=monsters)
            if kind or _with_table(found, text).tables:
                return found
            rest, tables = split_tables(text)
            return Findings(monsters=read_stat_blocks(rest), tables=tables) if tables else found
    if kind == "monsters":
        raise Refusal("No stat block was found. One needs an AC or Hit Dice, and another figure: Orc: AC 6, HD 1.")
    if tables := read_tables(text):
        return Findings(tables=tables)
    if table := read_list(text):
        return Findings(tables=[table])
    raise Refusal(f"That is neither a stat block nor a table. {KNOWN}")


def _with_table(found: Findings, text: str) -> Findings:
    """Adventures print wandering monsters as a table, under its die, with their figures in its rows."""
    top = [line for line in text.split("\n") if line.strip()][:2]
    top[1:] = [line for line in top[1:] if not re.match(r"\W*\d+\b", line)]  # a row's dice are not the table's
    if read_stat_blocks(top[0]) or not any(
        DIE.search(line) and not re.search(r"(?i)\b(?:ac|hd)\W{0,3}\d|attack|damage|enc\b", line) for line in top
    ):
        return found
    tables = read_tables(text)
    if len(tables) == 1 and len(tables[0].rows) >= len(found.monsters) and not tables[0].warnings:
        found.tables = tables
        numbers = {row.low for row in tables[0].rows}
        for monster in found.monsters:
            monster.count = None if monster.count in numbers else monster.count
    return found
