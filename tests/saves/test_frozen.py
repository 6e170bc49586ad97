"""What each format stored still opens, whole, and plays on."""

import gzip
import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from msgspec import Struct
from msgspec.structs import astuple

from rules.log import Entry
from rules.state import things
from tests.saves.campaign import GAMES
from tests.saves.freeze import HERE, facts
from tests.saves.schema import keys, schema
from tests.saves.shapes import breaks, shape
from tests.server.client import Seat
from tests.servers import Server
from vtt.archive.layout import CHARACTERS, LOG, STEPS, THINGS
from vtt.archive.unpacking import unpack
from vtt.formats import FORMAT

# A format is released once it has a folder. Only the newest may lack one.
IS_RELEASED = (HERE / f"format-{FORMAT}").exists()
RELEASED = [HERE / f"format-{number}" for number in range(1, FORMAT + IS_RELEASED)]
every_format = pytest.mark.parametrize("folder", RELEASED, ids=lambda path: path.name)


def test_the_stored_shape_keeps_faith_with_the_last_release():
    frozen, today = shape((RELEASED[-1] / "schema.txt").read_text("utf-8")), shape(schema())
    if IS_RELEASED:
        assert sorted(frozen ^ today) == [], "A released format is frozen. docs/saves.md says how to add one."
    else:
        upgraded = (HERE / "upgraded.txt").read_text("utf-8").splitlines()
        assert breaks(frozen, today, upgraded) == [], "These need an upgrade step. docs/saves.md says how."


def dropped(stored, read, path):
    """The paths of stored fields that today's types ignore."""
    if isinstance(read, Struct) and isinstance(stored, dict):
        known = dict(zip(read.__struct_encode_fields__, astuple(read), strict=True))
        for field in stored.keys() - {read.__struct_config__.tag_field}:
            below = f"{path}.{field}"
            yield from dropped(stored[field], known[field], below) if field in known else [below]
    elif isinstance(read, dict):
        for (key, inner), value in zip(stored.items(), read.values(), strict=True):
            yield from dropped(inner, value, f"{path}.{key}")
    elif isinstance(read, list | tuple):
        for inner, value in zip(stored, read, strict=True):
            yield from dropped(inner, value, path)


@every_format
@pytest.mark.parametrize("game", GAMES)
def test_every_field_that_it_stored_is_read(folder, game):
    with (folder / f"{game}.zip").open("rb") as archive:
        unpacked = unpack(archive)
        tables = unpacked.tables | {LOG: list(unpacked.rows(LOG))}
    images = [(row["key"], row["data"]) for row in tables[THINGS]]
    images += [(things.creature_key(row["key"]), row["sheet"]) for row in tables[CHARACTERS]]
    images += [image for row in tables[STEPS] for image in json.loads(row["record"])["images"].items()]
    read = [(text, things.from_image(key, text), key) for key, text in images if text]
    read += [(row["data"], msgspec.json.decode(row["data"], type=Entry), "log") for row in tables[LOG]]
    assert [path for text, thing, key in read for path in dropped(json.loads(text), thing, key)] == []


@every_format
def test_all_that_it_could_name_is_still_there(folder):
    assert set((folder / "keys.txt").read_text("utf-8").splitlines()) - keys() == set()


def expected(folder, game):
    return json.loads((folder / "expected.json").read_text("utf-8"))[game]


def plays_on(folder, game, url, tokens):
    gm, robin = seats = [Seat(url, token) for token in tokens]
    for seat, frozen in zip(seats, expected(folder, game), strict=True):
        now = facts(seat)
        assert {name: now[name] for name in frozen["facts"]} == frozen["facts"]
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


def thaw_database(folder, path):
    """Returns each seat's token."""
    path.write_bytes(gzip.decompress((folder / "database.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        return dict(database.execute("SELECT id, token FROM vtt_seat"))


def both_games_play_on(folder, server, tokens):
    for game in GAMES:
        plays_on(folder, game, server.url, [tokens[each["seat"]] for each in expected(folder, game)])


@every_format
def test_its_database_opens(folder, tmp_path):
    tokens = thaw_database(folder, tmp_path / "rushlight.sqlite3")
    with Server(tmp_path) as server:
        both_games_play_on(folder, server, tokens)


@every_format
def test_its_database_is_restored_as_a_backup(folder, backend, tmp_path):
    tokens = thaw_database(folder, tmp_path / "backup")
    with Server(tmp_path, env=backend()) as server:
        server.run("restore", tmp_path / "backup")
        both_games_play_on(folder, server, tokens)


@every_format
def test_its_exports_import_on_an_empty_server(folder, backend, tmp_path):
    with Server(tmp_path, env=backend()) as server:
        for game in GAMES:
            printed = server.run("import", folder / f"{game}.zip").stdout.splitlines()
            plays_on(folder, game, server.url, [line.split("/")[-2] for line in printed[1:]])
