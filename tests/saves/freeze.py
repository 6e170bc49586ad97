"""Freezes today's format: `python -m tests.saves.freeze`. See docs/saves.md."""

import gzip
import io
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.server.client import Host
from tests.servers import Server
from vtt.formats import FORMAT

HERE = Path(__file__).parent
GAMES = {"bx": "house", "three-d6": "three-d6"}
_PREP = ("Crows", "Wyrmtooth", "The chest", "alone", "The ford", "Bait", "Torch")


def facts(seat):
    """What must still be so in any later release, in the API's words, which are permanent too."""
    view = seat.view()
    rows = [row for side in view["sides"] for row in side["rows"]]
    return {
        "round": view["fight"]["round"],
        "creatures": [[row.get(field) for field in ("name", "hp", "max_hp", "state")] for row in rows],
        "cells": [view["map"]["pieces"].get(f"token-{row['id']}", {}).get("cell") for row in rows],
        "prep": [words for words in _PREP if words in json.dumps(view)],
        "log": [line["text"] for line in seat.whole_log()],
    }


def _upload(seat, path, field, **form):
    picture = io.BytesIO()
    Image.linear_gradient("L").resize((80, 60)).save(picture, "PNG")
    assert seat.upload(path, {field: picture.getvalue()}, **form)["ok"]


def _prepare(gm, monster):
    def saved(command, **fields):
        return gm.do(command, **fields)["log"][0]["about"]

    gm.do("save_table", name="Omens", rows="1-3 Crows\n4-6 Silence")
    gm.do("save_item", name="Wyrmtooth", face="Notched sword", bonus=2)
    gm.do("save_parcel", name="The chest", loot="50 gp\nWyrmtooth")
    gm.do("show_note", entry=saved("save_note", name="The letter", text="Come **alone**."), everyone=True)
    gm.do("add_troop", encounter=saved("save_encounter", name="The ford"), monster=monster, count="2d4")
    gm.do("save_place", name="The door", aloud="A skull grins from the lintel.", notes="Bait", loot="90 gp")
    _upload(gm, "map-file", "map", across="8")
    sheet = gm.view()["map"]["sheet"]
    gm.do("show_map", map=sheet["id"])
    gm.do("place_tokens", at=sheet["origin"])


def furnish(host, game):
    """A GM and a player in mid-fight, with a little of everything."""
    gm, robin = host.table("Robin", preset=GAMES[game])
    monster = "goblin" if game == "bx" else "footpad"
    for _ in range(3):
        robin.do("instant_character")
    fallen, fighter, dead = (row["id"] for row in gm.view()["sides"][0]["rows"])
    robin.do("write_notes", creature=fighter, notes="Owes the ferryman 5 gp")
    robin.do("add_item", holder=fighter, name="2 torches")
    robin.do("light_flame", creature=fighter, flame="torch")
    _upload(robin, f"portrait/{fighter}", "picture")
    _prepare(gm, monster)
    gm.do("add_monsters", monster=monster, count="2")
    gm.do("add_monsters", monster=monster, side="Above", hidden=True)
    gm.do("say", text="/gmroll 3d6")
    gm.do("start_fight")
    gm.do("advance", token=gm.view()["fight"]["token"], faces=[6, 1])
    gm.do("change_hp", creature=dead, change="-99")
    robin.do("attack", attackers=[fighter], targets=[gm.view()["sides"][1]["rows"][0]["id"]], faces=[6])
    gm.do("change_hp", creature=fallen, change="=0")
    return gm, robin


def _play(host, game):
    gm, robin = furnish(host, game)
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
