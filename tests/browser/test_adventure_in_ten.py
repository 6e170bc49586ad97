"""From a module's file to a fight in its first room, and then a revision and an export."""

from functools import partial

from playwright.sync_api import expect

from tests.browser.test_every_screen import faults
from tests.web.modules import MILL

ROOMS = "".join(f"\n## {key}. Cell {key}\n\nTwo ghouls crouch over a pot of {key}0 sp.\n" for key in range(5, 21))
FILE = {"name": "mill.md", "mimeType": "text/markdown", "buffer": (MILL + ROOMS).encode()}


def test_a_module_of_twenty_rooms_is_in_play_within_ten_actions(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 1, hp=8)
    summary, room = gm.drawer.get_by_role("status"), partial(gm.drawer.get_by_role, "group", exact=True)
    # Picking the file in the browser's dialog is an eighth action.
    with gm.clicks(7):
        gm.page.get_by_role("link", name="Prep").click()
        gm.page.get_by_role("link", name="Paste or drop").click()
        with gm.page.expect_file_chooser() as chooser:
            gm.drawer.get_by_text("Choose files").click()
        chooser.value.set_files(FILE)
        expect(summary).to_contain_text("20 places, 1 new monster, 1 table")
        gm.press("Save the adventure")
        gm.press("Go to 1. Wheel Room")
        gm.press("Bring on")
        gm.next("Start the fight")
    ann.sees("The party goes underground.")
    ann.sees("Black water turns a broken wheel.")
    ann.sees("Mud Imp ×3 appear")
    assert "Wheel Room" not in ann.page.content()

    gm.open("paste")
    gm.drawer.get_by_label("Choose files").set_input_files(FILE)
    expect(gm.drawer.get_by_label("Update it")).to_be_checked()
    assert faults(gm, ["#status", "#roster", "#alerts", ".talk"]) == []
    gm.fill(room(name="2. Pit Trap"), Name="Oubliette")
    gm.press("Split", room(name="3. Granary"))
    gm.press("Rotten sacks", room(name="3. Granary"))
    expect(summary).to_contain_text("21 places")
    expect(gm.page.locator("[name=key]:focus")).to_have_value("")
    gm.page.keyboard.type("3a")
    gm.press("Join to the place above", room(name="6. Cell 6"))
    expect(room(name="5. Cell 5")).to_contain_text("60 sp")
    gm.page.reload()
    gm.connected()
    gm.page.set_viewport_size({"width": 360, "height": 740})
    expect(room(name="2. Pit Trap").get_by_label("Name")).to_have_value("Oubliette")
    assert gm.fits()
    gm.press("Save the adventure")
    expect(gm.drawer.get_by_role("link", name="2. Oubliette")).to_be_visible()
    keys = [each["key"] for each in gm.seat.view()["crawl"]["places"]]
    assert keys[:7] == ["1", "2", "3", "3a", "4", "5", "7"]

    with gm.page.expect_download() as download:
        gm.drawer.get_by_role("link", name="Export").click()
    gm.open("paste")
    gm.drawer.get_by_label("Choose files").set_input_files(download.value.path())
    gm.press("Save the adventure")
    expect(gm.drawer.get_by_role("link", name="2. Oubliette")).to_be_visible()
    assert len(gm.seat.view()["crawl"]["adventures"]) == 2
