"""A player with no campaign makes a character on a phone, and later brings it to a table."""

from playwright.sync_api import expect

from tests.browser.test_every_screen import faults


def test_a_character_is_made_at_home_and_brought_to_a_table(party):
    gm, rowan = party.gm(), party.visit(party.url, phone=True)
    page = rowan.page
    page.get_by_role("link", name="Make characters").click()
    rowan.fill(page, Name="Rowan of no table", Password="tallow and twine")
    rowan.press("Sign up")
    rowan.press("Classic")
    rowan.connected()
    rowan.fill(rowan.drawer, Name="Wren")
    rowan.press("Roll one for me")
    rowan.section("Gear")
    rowan.fill(rowan.drawer, Write_an_item_in="a tin whistle")
    rowan.press("Add")
    expect(rowan.drawer).to_contain_text("tin whistle", ignore_case=True)
    assert faults(rowan) == []

    page.goto(party.invitation)
    page.get_by_label("Your name").fill("Rowan")
    rowan.press("Take a seat")
    rowan.connected()
    expect(rowan.stage).to_contain_text("The table gets a copy")
    assert faults(rowan) == []
    page.get_by_role("button", name="Bring Wren").dblclick()
    expect(rowan.drawer.get_by_role("heading", name="Wren")).to_be_visible()
    gm.sees("Wren joins the party")
    expect(gm.row("Wren")).to_have_count(1)

    page.get_by_role("link", name="The Barrow").click()
    expect(page.locator("#my-characters li")).to_have_count(2)
    assert faults(rowan) == []
    page.get_by_role("link", name="Story of Wren").first.click()
    expect(page.locator(".story")).to_contain_text("Wren joins the party")
    assert faults(rowan) == []

    rowan.press("Keep a copy")
    rowan.connected()
    rowan.section("About")
    rowan.unfold("Portrait, export")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#my-characters li")).to_have_count(2)
