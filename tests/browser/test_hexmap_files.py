from playwright.sync_api import expect

from tests.readers.test_hexmaps import VALE


def test_a_pasted_hex_map_is_corrected_and_saved(party):
    gm = party.gm()
    gm.open("paste")
    gm.page.locator("#paste-box textarea").fill(VALE)
    gm.page.get_by_label("water (1)").select_option("none")
    gm.page.locator("#hexmap-keep [name=name]").fill("The vale")
    gm.press("Save the wilderness map")
    expect(gm.page.get_by_role("heading", name="The vale")).to_be_visible()
    gm.open("regions")
    expect(gm.page.get_by_text("4 hexes of 6 miles")).to_be_visible()
