"""What each format stored still opens, whole, and plays on."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.saves.freeze import GAMES, HERE, facts
from tests.saves.schema import keys, schema
from tests.server.client import Seat
from tests.servers import Server
from vtt.formats import FORMAT

every_format = pytest.mark.parametrize(
    "folder", [HERE / f"format-{n}" for n in range(1, FORMAT + 1)], ids=lambda path: path.name
)


def test_the_stored_shape_changes_only_with_the_format():
    frozen = (HERE / f"format-{FORMAT}/schema.txt").read_text("utf-8")
    assert schema() == frozen, "A released format is frozen. docs/saves.md says how to add one."


@every_format
def test_all_that_it_could_name_is_still_there(folder):
    assert set((folder / "keys.txt").read_text("utf-8").splitlines()) - keys() == set()


def expected(folder, game):
    return json.loads((folder / "expected.json").read_text("utf-8"))[game]


def plays_on(folder, game, url, tokens):
    gm, robin = seats = [Seat(url, token) for token in tokens]
    assert [facts(seat) for seat in seats] == [each["facts"] for each in expected(folder, game)]
    fallen, fighter, *_ = gm.view()["sides"][0]["rows"]
    assert robin.http.get(f"/t/{robin.id}/picture/{fighter['portrait']}").content.startswith(b"RIFF")
    assert "ferryman" in robin.http.get(f"/t/{robin.id}/drawer/sheet/{fighter['id']}").text

    gm.do("undo", step=gm.scene()["last_step"]["handle"])
    assert gm.view()["sides"][0]["rows"][0]["hp"] > 0 == fallen.get("hp", 0)
    for _ in range(12):
        gm.do("advance", token=gm.view()["fight"]["token"])
    assert robin.view()["fight"]["round"] > 1

    assert robin.upload("character", {"character": (folder / f"{game}-character.json").read_bytes()})["ok"]
    for seat in seats:
        seat.close()


@every_format
def test_its_database_opens(folder, tmp_path):
    path = tmp_path / "rushlight.sqlite3"
    path.write_bytes(gzip.decompress((folder / "database.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        tokens = dict(database.execute("SELECT id, token FROM vtt_seat"))
    with Server(tmp_path) as server:
        for game in GAMES:
            plays_on(folder, game, server.url, [tokens[each["seat"]] for each in expected(folder, game)])


@every_format
def test_its_exports_import_on_an_empty_server(folder, backend, tmp_path):
    with Server(tmp_path, env=backend()) as server:
        for game in GAMES:
            printed = server.run("import", folder / f"{game}.zip").stdout.splitlines()
            plays_on(folder, game, server.url, [line.split("/")[-2] for line in printed[1:]])
