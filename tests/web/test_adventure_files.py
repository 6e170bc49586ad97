"""An adventure leaves one campaign by itself, and joins another."""

import io
import json
from zipfile import ZipFile

import msgspec
import pytest

from tests.rules.dungeon import plan_of
from tests.web.furnished import picture
from tests.web.modules import bring_in, keyed, preview, send
from tests.web.roll_under_cases import ThreeD6World
from tests.web.test_map_pictures import painting, upload
from tests.web.world import World
from vtt.models import Picture, Tile


def exported(w, who="gm"):
    return w.client(who).get(f"/t/{w.seats[who].id}/adventure-file/{keyed(w)['1'].adventure}")


def take(w, data, key="once"):
    return send(w, "adventure-file", data, "mill.zip", key=key).json()


def edited(data, change):
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file := io.BytesIO(), "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(members["adventure.json"])
        change(manifest, members)
        for name, content in (members | {"adventure.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def mill(w):
    """With a picture, a drawn map that hides a secret door, and a painted one."""
    bring_in(w)
    wheel, den = keyed(w)["1"], keyed(w)["4"]
    w.client("gm").post(f"/t/{w.seats['gm'].id}/place-picture/{wheel.id}", {"picture": picture()})
    w.do("gm", "import_map", name="Cellars", plan=msgspec.to_builtins(plan_of("AA^S#")))
    drawn = next(iter(w.game.charts[w.game.atlas.prepared].rooms))
    w.do("gm", "save_place", place=drawn, adventure=wheel.adventure, number="9")
    assert upload(w, painting(), across=10).json()["ok"]
    w.do("gm", "paint_room", name=den.name, cells=[w.game.charts[w.game.atlas.prepared].origin])
    return w


def test_it_comes_whole_and_unplayed_to_another_campaign_and_one_undo_takes_it_back(mill, monkeypatch):
    was = keyed(mill)
    mill.do("gm", "take_turn", token=mill.game.clock.token, to=was["1"].id)
    mill.do("gm", "loot_place", place=was["1"].id)
    mill.do("gm", "rouse_place", place=was["1"].id)
    mill.do("gm", "show_feature", place=was["3"].id, feature=was["3"].features[0].id)
    data = exported(mill).content
    assert b"Brann" not in ZipFile(io.BytesIO(data)).read("adventure.json")

    other = World(monkeypatch, id_seed="other")
    before = other.game
    assert "2 maps, 1 monster, 1 table and 1 picture" in preview(other, data, "mill.zip").text
    assert take(other, data)["ok"]
    now, game = keyed(other), other.game
    assert [each.name for each in now.values()] == [each.name for each in was.values()]
    assert (now["1"].loot, now["1"].visited, now["3"].features[0].state) == ("120 gp", False, "hidden")
    assert [(game.library[each.monster].name, each.count) for each in now["1"].monsters] == [("Mud Imp", "3")]
    assert game.library[now["1"].table].die == "1d6"
    assert Picture.objects.filter(campaign_id=other.campaign.id, id=now["1"].picture).exists()
    drawn, painted = sorted(game.charts.values(), key=lambda each: each.order)
    assert drawn.marks
    assert all(key in [f.id for f in game.places[each.place].features] for key, each in drawn.marks.items())
    assert list(painted.rooms) == [now["4"].id]
    assert Tile.objects.filter(campaign_id=other.campaign.id, picture=painted.backdrop.picture).exists()
    other.do("gm", "undo", step=other.api("gm", "view").json()["last_step"]["handle"])
    assert other.game == before


def test_a_second_copy_shares_nothing_with_the_first_and_players_get_no_frame(mill):
    before, data, frames = mill.game, exported(mill).content, len(mill.frames["ann"])
    assert take(mill, data)["ok"]
    assert take(mill, data)["ok"]
    assert (len(mill.game.adventures), len(mill.game.charts)) == (len(before.adventures) + 1, 4)
    assert all(mill.game.places[key] == each for key, each in before.places.items())
    assert len(mill.frames["ann"]) == frames
    assert exported(mill, "ann").status_code == 404


def test_its_monsters_are_refused_by_the_other_game(mill, monkeypatch):
    data = exported(mill).content
    assert "another game" in take(ThreeD6World(monkeypatch, id_seed="other"), data)["error"]


def test_a_damaged_or_newer_file_is_refused_whole(mill):
    data, before = exported(mill).content, mill.game
    changes = [
        (lambda it, _: it.update(format=99), "newer Rushlight"),
        (lambda it, _: it["contents"].update(places=3), "damaged"),
        (lambda it, _: it["contents"]["places"][0].update(id="../x"), "damaged"),
        (
            lambda it, _: it["contents"]["places"][0].update(monsters=[{"monster": "x", "count": "1"}]),
            "no such monster",
        ),
        (lambda it, _: it["contents"]["charts"][0].update(feet=0), "damaged"),
        (lambda it, _: it["contents"]["charts"][0].update(floor={"0": 1}), "A map reaches"),
        (lambda it, files: files.update({f"pictures/{it['pictures'][0]}.webp": b"<html>"}), "damaged"),
    ]
    for change, error in changes:
        assert error in take(mill, edited(data, change))["error"]
    assert mill.game == before
