"""Tokens' faces, names and sizes, pictures that are dropped or pasted, and a view that follows."""

import json

from playwright.sync_api import expect

from rules.grid.cells import ROW
from tests.browser.test_map import bring
from tests.web.furnished import picture

HALL = {
    "title": "The hall",
    "rects": [{"x": 0, "y": 0, "w": 1, "h": 1}, {"x": 1, "y": -3, "w": 24, "h": 7}],
    "doors": [{"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3}],
    "notes": [],
}
_HAND_OVER = """(element, [how, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "face.png", { type: "image/png" }));
    const given = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    element.dispatchEvent(how === "drop" ? new DragEvent(how, given) : new ClipboardEvent(how, given));
}"""


def hand_over(target, how, data=None):
    target.evaluate(_HAND_OVER, [how, list(data or picture().read())])


def token(person, name):
    return person.page.locator(".token", has_text=name)


def in_the_hall(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 3, 20)
    bring(gm, "hall.json", json.dumps(HALL).encode())
    gm.press("Show the players")
    gm.seat.do("edit_map", map=gm.seat.view()["map"]["sheet"]["id"], lit=True)
    gm.open("table")
    return gm, ann, int(token(gm, "Brann").get_attribute("data-cell"))


def test_pictures_are_dropped_and_pasted_on_creatures_and_places(party):
    gm, ann, start = in_the_hall(party)
    gm.seat.do("save_place", name="The well")
    [well] = [each["id"] for each in gm.seat.view()["crawl"]["places"] if each["name"] == "The well"]
    gm.seat.do("add_monsters", monster="hill_giant")
    gm.seat.do("place_tokens", creatures=[gm.seat.rows()["Hill Giant"]["id"]], at=start + 2 + ROW)
    giant, brann = token(ann, "Hill Giant"), token(ann, "Brann")
    expect(giant.locator("use")).to_have_attribute("href", "/emblems/giant.svg#emblem")
    assert giant.bounding_box()["width"] > 2 * brann.bounding_box()["width"]

    # Held by its far corner, and moved one cell.
    box, cell = token(gm, "Hill Giant").bounding_box(), int(giant.get_attribute("data-cell"))
    x, y = box["x"] + box["width"] * 0.75, box["y"] + box["height"] * 0.75
    gm.page.mouse.move(x, y)
    gm.page.mouse.down()
    gm.page.mouse.move(x + box["width"] / 2, y, steps=4)
    gm.page.mouse.up()
    expect(giant).to_have_attribute("data-cell", str(cell + 1))

    hand_over(token(gm, "Hill Giant"), "drop", b"no picture")
    expect(gm.refusal).to_contain_text("That is not a")
    hand_over(token(gm, "Hill Giant"), "drop")
    expect(giant.locator("img")).to_have_js_property("naturalWidth", 320)
    hand_over(giant, "drop")
    expect(ann.refusal).to_contain_text("your own characters")
    gm.row("Brann").hover()
    hand_over(gm.page.locator("body"), "paste")
    expect(brann.locator("img")).to_have_js_property("naturalWidth", 320)

    gm.sheet("Hill Giant")
    gm.drawer.get_by_label("On the map").select_option("3")
    expect(giant).to_have_attribute("data-size", "3")
    gm.press("Remove the picture", gm.drawer)
    expect(giant.locator("use")).to_be_attached()

    gm.open(f"places/{well}")
    hand_over(gm.drawer, "drop")
    expect(gm.drawer.get_by_alt_text("Its picture")).to_have_js_property("naturalWidth", 40)


def test_a_phones_view_follows_its_character(party):
    gm, ann, start = in_the_hall(party)
    expect(token(ann, "Brann")).to_be_in_viewport(ratio=1)
    gm.seat.do("move_token", creature=gm.seat.rows()["Brann"]["id"], to=start + 20)
    expect(token(ann, "Brann")).to_have_attribute("data-cell", str(start + 20))
    expect(token(ann, "Brann")).to_be_in_viewport(ratio=1)
