"""Freezes today's format: `python -m tests.saves.freeze`. See docs/saves.md."""

import gzip
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.saves.campaign import GAMES, furnish
from tests.server.client import Host
from tests.servers import Server
from vtt.formats import FORMAT

HERE = Path(__file__).parent
_PREP = ("Crows", "Wyrmtooth", "The chest", "alone", "The ford", "Bait", "Torch")
_ON_SCREENS = (("journal", "Old Tom"), ("haul", "Bess"), ("haul", "Under the lintel"))


def _drawer(seat, name):
    return seat.http.get(f"/t/{seat.id}/drawer/{name}").raise_for_status().text


def facts(seat):
    """What must still be so in any later release, in the API's words, which are permanent too."""
    view = seat.view()
    rows = [row for side in view["sides"] for row in side["rows"]]
    party = (view["region"] or {}).get("party") or {}
    return {
        "round": view["fight"]["round"],
        "creatures": [[row.get(field) for field in ("name", "hp", "max_hp", "state")] for row in rows],
        "cells": [view["map"]["pieces"].get(f"token-{row['id']}", {}).get("cell") for row in rows],
        "prep": [words for words in _PREP if words in json.dumps(view)],
        "log": [line["text"] for line in seat.whole_log()],
        # From format 2.
        "conditions": [[mark["name"] for mark in row.get("marks", [])] for row in rows],
        "orders": sorted([each["name"], each["words"], each["standing_words"]] for each in view["orders"].values()),
        "hexes": [party.get("at"), party.get("true_at")],
        "times": [[line.get("at"), line.get("game_time")] for line in seat.whole_log()],
        "screens": [words for drawer, words in _ON_SCREENS if words in _drawer(seat, drawer)],
    }


def _play(host, game):
    gm, robin = furnish(host, game, on_expedition=True)
    fighter = gm.view()["sides"][0]["rows"][1]["id"]
    files = {
        f"{game}.zip": gm.http.get(f"/t/{gm.id}/campaign.zip").content,
        f"{game}-character.json": robin.http.get(f"/t/{robin.id}/character-{fighter}.json").content,
    }
    return files, [{"seat": seat.id, "facts": facts(seat)} for seat in (gm, robin)]


def freeze(folder):
    from tests.saves.schema import keys, schema

    folder.mkdir()
    expected = {}
    with tempfile.TemporaryDirectory() as data:
        with Server(data) as server, Host(server.url) as host:
            for game in GAMES:
                files, expected[game] = _play(host, game)
                for name, content in files.items():
                    (folder / name).write_bytes(content)
        with closing(sqlite3.connect(Path(data, "rushlight.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [f"{data}/frozen"])
        with Path(data, "frozen").open("rb") as plain, gzip.GzipFile(folder / "database.gz", "wb", mtime=0) as packed:
            shutil.copyfileobj(plain, packed)
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")
    (folder / "schema.txt").write_text(schema(), "utf-8")
    (folder / "keys.txt").write_text("\n".join(sorted(keys())) + "\n", "utf-8")


if __name__ == "__main__":
    import os

    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    freeze(HERE / f"format-{FORMAT}")
