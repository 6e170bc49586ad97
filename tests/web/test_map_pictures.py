"""Uploading maps, and the pixels that leave the server."""

import base64
import io
import json
import re

import pytest
from django.db import transaction
from PIL import Image

from rules.grid.cells import ROW
from tests.web.map_cases import MapWorld
from tests.web.world import World, frozen_clock
from vtt.models import Tile
from vtt.uploads import limits, map_files, seen_tiles, worker

CELL = 20


def painting(across=10, beyond="red", kind="PNG"):
    """Noise in the first three columns of cells, and a plain colour in the rest."""
    image = Image.new("RGB", (across * CELL, 4 * CELL), beyond)
    image.paste(Image.radial_gradient("L").resize((3 * CELL, 4 * CELL)))
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def upload(w, data, name="cave.png", who="gm", **fields):
    file = io.BytesIO(data)
    file.name = name
    return w.client(who).post(f"/t/{w.seats[who].id}/map-file", {"map": file, **fields})


def show_three_columns(w):
    chart = w.game.charts[w.game.atlas.prepared]
    w.do("gm", "paint_fog", cells=[chart.origin + y * ROW + x for x in range(3) for y in range(4)])
    w.do("gm", "show_map", map=chart.id)


def tile_paths(w, who):
    seen = w.api(who, "view").json()["view"]["map"]
    patches = [each for each in seen["pieces"].values() if each["type"] == "patch"]
    return [f"tile/{seen['sheet']['look']}/{each['at']}-{each['floor']:x}" for each in patches]


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_pictures_that_differ_only_where_unseen_give_a_player_the_same_bytes(monkeypatch, shape):
    def live_through(across, beyond):
        with transaction.atomic(), frozen_clock():
            w = World(monkeypatch)
            seen_tiles._kept.clear()  # the twins' pictures have one id
            monkeypatch.setattr("vtt.views.maps.new_secret", lambda: "upload")
            assert upload(w, painting(across, beyond), across=across, shape=shape).json()["ok"]
            chart = w.game.charts[w.game.atlas.prepared]
            w.do("gm", "paint_fog", cells=[chart.origin + y * ROW + x - y // 2 for x in range(2) for y in range(4)])
            w.do("gm", "show_map", map=chart.id)
            got = {who: [w.get(who, path).content for path in tile_paths(w, who)] for who in ("ann", "gm")}
            transaction.set_rollback(True)
        return got["ann"], w.frames["ann"], got["gm"]

    (tiles, frames, gm), (other_tiles, other_frames, other_gm) = live_through(10, "red"), live_through(25, "blue")
    assert (tiles, frames) == (other_tiles, other_frames)
    assert gm != other_gm
    assert sum(Image.open(io.BytesIO(each)).getchannel("A").histogram()[255] for each in tiles) >= 6 * CELL**2


def test_unseen_cells_cannot_be_asked_for(w):
    upload(w, painting(), across=10)
    paths = tile_paths(w, "gm")
    assert {w.get("ann", path).status_code for path in paths} == {404}
    show_three_columns(w)
    assert {w.get("ann", path).status_code for path in set(paths) - set(tile_paths(w, "ann"))} == {404}
    assert {w.get("ann", path).status_code for path in tile_paths(w, "ann")} == {200}


def test_another_size_of_cell_makes_the_party_forget_and_browsers_fetch_again(w):
    upload(w, painting(), across=10)
    show_three_columns(w)
    before = tile_paths(w, "ann")
    w.do("gm", "align_grid", cell=40, left=45, top=0)
    assert (tile_paths(w, "ann"), w.get("ann", before[0]).status_code) == ([], 404)


@pytest.mark.parametrize("stated", [CELL, 2.56 * CELL, 0], ids=["as exported", "shrunk", "not stated"])
def test_a_universal_vtt_file_brings_its_picture_and_doors(w, stated):
    file = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 4}, "pixels_per_grid": stated},
        "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 3}]],
        "portals": [{"position": {"x": 3, "y": 3.5}, "bounds": [{"x": 3, "y": 3}, {"x": 3, "y": 4}], "closed": True}],
        "image": base64.b64encode(painting()).decode(),
    }
    assert upload(w, json.dumps(file).encode(), "crypt.dd2vtt").json()["ok"]
    [chart] = w.game.charts.values()
    assert (chart.name, len(chart.doors), chart.backdrop.cell) == ("crypt", 1, CELL)


@pytest.mark.parametrize(
    ("data", "name", "fields", "cause"),
    [
        (b"", "a.png", {}, "empty"),
        (painting()[:200], "a.png", {}, "cut short"),
        (painting(kind="GIF"), "a.gif", {}, "not a JPEG, PNG or WebP"),
        (b'{"rects": [{"x"', "a.json", {}, "JSON"),
        (painting(), "a.png", {"across": 100}, "2 pixels wide"),
        (painting(), "a.png", {"feet": 0}, "Feet a cell"),
        (b'{"rects": [' + b"[]," * 3_000_001 + b"[]]}", "a.json", {}, "3,000,000 values"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_told_its_fault_and_leaves_nothing_behind(w, data, name, fields, cause):
    assert cause in upload(w, data, name, **fields).json()["error"]
    assert (w.game.charts, Tile.objects.count()) == ({}, 0)


def test_a_party_shares_one_encoding_of_what_it_sees(w, monkeypatch):
    upload(w, painting(), across=10)
    show_three_columns(w)
    paths, jobs, run = tile_paths(w, "ann"), [], worker.FOR_TILES.run
    monkeypatch.setattr(worker.FOR_TILES, "run", lambda *job: jobs.append(job) or run(*job))
    ann, bob = ([w.get(who, path).content for path in paths] for who in ("ann", "bob"))
    assert (ann, len(jobs)) == (bob, len(paths))
    w.do("gm", "paint_fog", cells=[w.game.charts[w.game.atlas.shown].origin + 3])
    assert [w.get("ann", path).content for path in tile_paths(w, "ann")] != ann


def test_a_campaign_holds_only_so_many_pictures(w, monkeypatch):
    upload(w, painting())
    monkeypatch.setattr(limits, "PICTURES", len(Tile.objects.get().png) * 3 // 2)
    assert "MB of pictures" in upload(w, painting()).json()["error"]
    assert (len(w.game.charts), Tile.objects.count()) == (1, 1)


def test_a_large_map_in_the_paste_box_is_known_for_one(w):
    file = io.BytesIO(json.dumps({"resolution": {}, "image": "A" * 3_000_000}).encode())
    file.name = "crypt.dd2vtt"
    preview = w.client("gm").post(f"/t/{w.seats['gm'].id}/paste", {"file": file}).text
    assert ("crypt.dd2vtt" in preview, "too large" in preview) == (True, False)


def test_only_the_gm_uploads_maps(w):
    assert upload(w, painting(), who="ann").status_code == 404


def test_a_picture_is_kept_while_its_map_can_be_brought_back(w, monkeypatch):
    monkeypatch.setattr(map_files, "_IN_FLIGHT_SECONDS", -10)
    upload(w, painting())
    w.do("gm", "drop_map", map=w.game.atlas.prepared)
    map_files.sweep(w.campaign.id, w.game)
    assert Tile.objects.exists()
    w.campaign.steps.update(record=None)
    map_files.sweep(w.campaign.id, w.game)
    assert not Tile.objects.exists()


def test_a_move_sends_only_the_pieces_that_changed(monkeypatch):
    w = MapWorld(monkeypatch)
    w.keep_secrets()
    w.frames.clear()
    w.do("gm", "move_token", creature=w.id("Goblin 1"), to=w.cell(4, 1))
    for who in ("gm", "ann"):
        targets = re.findall(r'hx-target="#([\w-]+)"', json.loads(w.frames[who][0])["content"])
        assert set(targets) - {"undo"} == {f"token-{w.id('Goblin 1')}"}


def test_an_unfound_secret_door_answers_as_a_wall_does(monkeypatch):
    w = MapWorld(monkeypatch)
    w.keep_secrets()
    w.do("ann", "move_token", creature=w.id("Brann"), to=w.cell(1, 2))
    tries = [
        (
            ("swing_door", {"border": w.border((x, 2), (x, 3))}),
            ("move_token", {"creature": w.id("Brann"), "to": w.cell(x, 3)}),
        )
        for x in (1, 2)
    ]
    secret, wall = ([w.send("ann", command, **fields).error for command, fields in each] for each in tries)
    assert secret == wall
    assert all(wall)
