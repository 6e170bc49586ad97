"""Map files, told apart by what they hold rather than by their names."""

from pathlib import PureWindowsPath

from rules.refusal import Refusal
from vtt.readers.json_file import as_utf8, top_keys
from vtt.readers.maps import donjon, universal_vtt, watabou
from vtt.readers.maps.map_file import MapFile, one_line

__all__ = ["LARGEST_BYTES", "MapFile", "read_map"]

LARGEST_BYTES = 70 * 1024 * 1024
LONGEST_NAME = 80
KNOWN = "The known map formats are Universal VTT (.dd2vtt, .uvtt, .df2vtt), Watabou One Page Dungeon and donjon JSON."


def _refuse_dungeondraft(data: bytes) -> MapFile:
    raise Refusal(
        "That is Dungeondraft's own file, which holds no picture. "
        "In Dungeondraft, choose Export, then Universal VTT, and bring in the .dd2vtt file."
    )


READERS = {"resolution": universal_vtt.read, "rects": watabou.read, "cells": donjon.read, "world": _refuse_dungeondraft}


def read_map(data: bytes, name: str) -> MapFile:
    if len(data) > LARGEST_BYTES:
        raise Refusal(f"That file is too large: a map file may be {LARGEST_BYTES // 1024**2} MB.")
    data = as_utf8(data)
    try:
        keys = top_keys(data)
    except Refusal as refusal:
        raise Refusal(f"{refusal.message} {KNOWN}") from None
    for key, read in READERS.items():
        if key in keys:
            found = read(data)
            # A Windows path splits at either kind of slash.
            title = one_line(found.plan.name) or one_line(PureWindowsPath(name).stem.replace("_", " "))
            found.plan.name = title[:LONGEST_NAME] or "A map"
            return found
    raise Refusal(f"That file is JSON, but not a map. {KNOWN}")
