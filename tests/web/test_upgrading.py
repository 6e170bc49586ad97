"""One chain of upgrades serves live rows, before-images and files. These try it with a made-up next format."""

import io

import pytest

from tests.web.test_archives import bring_in
from vtt import formats
from vtt.archive import character_file
from vtt.models import Campaign
from vtt.storage import games


@pytest.fixture
def next_format(monkeypatch):
    def knight(key, data):
        if key.startswith("creatures/") and data["name"] == "Brann":
            data["name"] = "Sir Brann"
        return data

    def release():
        monkeypatch.setitem(formats.UPGRADES, formats.FORMAT, knight)
        monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
        Campaign.objects.update(revision="restarted")

    return release


def test_rows_and_before_images_are_upgraded_on_opening(w, next_format):
    w.hp("Brann", "-3")
    next_format()
    w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
    assert w.creature("Sir Brann").hp == 10
    assert Campaign.objects.get().format == formats.FORMAT


def test_files_are_upgraded_on_import(w, next_format):
    brann = w.id("Brann")
    archive, character = (w.get("gm", name).content for name in ("campaign.zip", f"character-{brann}.json"))
    next_format()
    assert character_file.read(io.BytesIO(character)).character.name == "Sir Brann"
    campaign = bring_in(archive)[0].campaign
    assert (games.load(campaign.id).creatures[brann].name, campaign.format) == ("Sir Brann", formats.FORMAT)


def test_a_campaign_from_a_newer_release_is_left_untouched(w):
    Campaign.objects.update(format=formats.FORMAT + 1, revision="restarted")
    assert b"newer Rushlight" in w.get("gm").content
    assert "newer Rushlight" in w.send("gm", "say", text="Hello").error
    assert "newer Rushlight" in w.api("gm", "view").json()["error"]
