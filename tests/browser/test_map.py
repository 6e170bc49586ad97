"""Maps in real browsers."""

import io
import json
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.maps import MapHands

# In Watabou's form: a hall, a door, a passage, and a secret door into a vault.
DUNGEON = {
    "title": "The Wax Crypt",
    "rects": [
        {"x": x, "y": y, "w": w, "h": h}
        for x, y, w, h in ((0, 0, 1, 1), (1, -1, 3, 3), (4, 0, 1, 1), (5, 0, 6, 1), (11, 0, 1, 1), (12, -1, 3, 3))
    ],
    "doors": [{"x": x, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind} for x, kind in ((0, 3), (4, 1), (11, 6))],
    "notes": [{"text": "The candle king's hoard", "ref": "1", "pos": {"x": 13.5, "y": 0.5}}],
}


def bring(gm, name, data):
    gm.open("maps")
    gm.page.get_by_label("Map file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_phone_walks_an_imported_dungeon_finds_a_secret_door_and_shoots_past_an_ally(party, dice):
    gm, ann, bob = party.gm(), party.player("Ann", phone=True), party.player("Bob")
    ann.plays("Brann", "Thief", 3, 20)
    bob.plays("Mab", "Fighter", 3, 20)
    ann.sheet("Brann", "shop")
    for ware in ("Sling", "Sling bullet"):
        ann.press(ware, ann.drawer)
    ann.open("table")
    ann.unfold("Pace, order and lights", ann.page)
    ann.press("Light Brann's torch")
    bring(gm, "notes.json", b"[1, 2]")
    expect(gm.refusal).to_contain_text("known map formats")
    bring(gm, "crypt.json", json.dumps(DUNGEON).encode())
    gm.press("Show the players")

    phone, write, screen = MapHands(ann, "Brann", start=(1, 0)), MapHands(bob, "Mab"), MapHands(gm, "Mab")
    assert ann.fits()
    phone.tap_to(3, 0)
    phone.drag_to(6, 0, refused="no open way")
    phone.tap(3.5, 0)
    ann.press("Open", ann.menu)
    assert phone.drag_to(7, 0) == "40 ft of 90 ft a turn"
    assert "hoard" not in ann.page.content()
    assert phone.doors() == ["door open"]

    # If the dice miss it in passing, the GM has the last word.
    with dice.showing(d6=6):
        phone.drag_to(10, 0)
    gm.sees("Automatic search in passing, missed")
    gm.open("places?q=hoard")
    gm.drawer.locator("li", has_text="hoard").get_by_role("link").click()
    gm.press("Tell the", gm.drawer)
    assert phone.doors() == ["door open", "secret"]
    gm.next("Undo")
    gm.next("Undo")
    gm.open("map")
    with dice.showing(d6=1):
        phone.drag_to(10, 0)
    gm.sees("Automatic search in passing, a find")
    assert phone.doors() == ["door open"]
    gm.press("Tell the players", gm.alerts)
    ann.sees("A secret door")
    assert phone.doors() == ["door open", "secret"]
    phone.tap(10.5, 0)
    ann.press("Open", ann.menu)

    write.keys_to(11, 0)
    gm.add_foes("Skeleton", 1)
    gm.open("map")
    gm.tick("Place Foes", gm.page.locator("#map-tools"))
    screen.tap(13, 0)
    expect(phone.token("Skeleton")).to_be_visible()
    phone.tap(13, 0)
    ann.tick("Sling", ann.stage)
    expect(ann.actions.locator(".forecast")).to_contain_text(re.compile("30 ft.*1 in between.*short range", re.S))
    ann.press("Attack", ann.stage, faces="10")
    ann.sees("−1 in between")

    gm.next("Undo")
    gm.next("Undo")
    expect(phone.token("Skeleton")).to_have_count(0)


def test_the_gm_draws_on_hexes_and_players_ping_and_sketch(party):
    gm, ann = party.gm("three-d6"), party.player("Ann")
    ann.press("Roll one for me")
    gm.open("maps")
    gm.fill(gm.drawer, Name="The yard")
    gm.press("Begin drawing")
    screen = MapHands(gm)
    screen.use("Cave").stroke((-4, 0), (4, 0))
    screen.use("Door").tap(2.5, 0)
    screen.use("Entrance").tap(0, 0)
    gm.press("All lit")
    gm.press("Show the players")
    write = MapHands(ann, "")
    assert write.doors() == ["door"]
    assert write.drag_to(-3, 0).startswith("3 hexes of")
    write.use("Ping").tap(1, 0)
    expect(gm.page.locator(".ping")).to_have_text("Ann")
    write.use("Sketch").stroke((0, 0), (2, 0))
    expect(gm.page.locator("[data-line]")).to_have_count(1)


def test_a_picture_is_aligned_and_shown_only_where_it_is_revealed(party):
    gm, ann = party.gm(), party.player("Ann")
    file = io.BytesIO()
    Image.new("RGB", (600, 400), "#0000ff").save(file, "PNG")
    bring(gm, "lake.png", file.getvalue())
    expect(gm.page.locator("#upload")).to_contain_text("The grid is a guess")
    gm.press("Close")
    screen = MapHands(gm).use("Align")
    gm.fill(gm.page, Pixels_in_a_cell=50)
    gm.page.keyboard.press("Tab")
    expect(gm.page.locator("#map-tools")).to_contain_text("12.0 cells across")
    screen.use("Reveal").stroke((2, 2), (4, 2))
    gm.press("Show the players")
    write = MapHands(ann, origin=screen.origin)
    assert [write.is_blue(3, 2), write.is_blue(3, 4, wait=False)] == [True, False]
