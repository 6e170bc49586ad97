"""Tells a wilderness map from anything else, and hands it to its program's reader."""

from vtt.readers.hexmaps import hex_kit, perilous_shores, spreadsheet, text_mapper
from vtt.readers.hexmaps.found import HexMap

KNOWN = "Wilderness maps are read from Text Mapper, Worldographer, Hex Kit, Perilous Shores and spreadsheets."


def from_json(data: bytes, keys: set[str]) -> HexMap | None:
    if {"layers", "width", "height"} <= keys and keys & {"infoLayer", "flatTop"}:
        return hex_kit.read(data)
    return perilous_shores.read(data) if {"hexes", "layout"} <= keys else None


def from_text(text: str, is_sure: bool) -> HexMap | None:
    text = "\n".join(text.splitlines())
    return text_mapper.read(text, is_sure) or spreadsheet.read(text)
