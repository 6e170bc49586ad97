"""A key is joined to a picture by clicks, and a room is run from its page."""

import io

from PIL import Image
from playwright.sync_api import expect

NOTES = "The hammer does **2d6** damage. Behind it wait 3 skeletons, and room 2.\n\n> A bar of stone shuts the door."


def test_joining_a_picture_and_running_a_room(party):
    gm = party.gm()
    ann = party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 1, 8)
    gm.seat.do("save_adventure", name="The tomb")
    [tomb] = gm.seat.view()["crawl"]["adventures"]
    gm.seat.do("save_place", adventure=tomb, number="1", name="Hammer Trap", notes=NOTES, aloud="A dry hall.")
    gm.seat.do("save_place", adventure=tomb, number="2", name="False Tomb")
    gm.open(f"adventure/{tomb}")
    Image.new("RGB", (900, 600), "tan").save(png := io.BytesIO(), "PNG")
    file = {"name": "tomb.png", "mimeType": "image/png", "buffer": png.getvalue()}
    gm.drawer.get_by_label("a picture or a map").set_input_files(file)
    gm.press("Close", gm.page.locator("#upload"))
    with gm.clicks(3):
        gm.press("Join them")
        for across, heading in ((-150, "1. Hammer Trap"), (150, "2. False Tomb")):
            expect(gm.page.locator("#keying")).to_contain_text(heading)
            expect(gm.page.locator("#tool-key")).to_be_checked()
            box = gm.page.locator("#map-view").bounding_box()
            gm.page.mouse.click(box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2)
    expect(gm.page.locator("#map-pieces .room")).to_have_count(2)
    gm.press("Show the players")
    ann.sees("The party comes to a new place.")

    gm.open(f"places/{gm.seat.view()['crawl']['here']['id']}")
    page = gm.drawer.locator(".room-page")
    gm.press("2d6", page)
    gm.sees("2d6")
    gm.press("Read to the players", page.locator("blockquote").last)
    ann.sees("A bar of stone shuts the door.")
    gm.press("3 skeletons", page)
    ann.sees("Skeleton ×3 appear")
    assert "Hammer" not in ann.page.content()
    page.get_by_role("link", name="2", exact=True).click()
    expect(gm.drawer.locator("h2")).to_have_text("2. False Tomb")
    gm.open("places")
