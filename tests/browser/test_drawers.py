"""The hash names the drawer, and htmx fetches it."""

from playwright.sync_api import expect


def test_a_search_outlasts_a_reload_and_back(party):
    gm = party.gm()
    box, troll = gm.drawer.get_by_label("Search the book"), gm.drawer.get_by_role("button", name="Troll", exact=True)
    gm.open("book")
    box.press_sequentially("troll")
    expect(troll).to_be_visible()
    expect(box).to_be_focused()

    gm.open("places/nowhere")
    expect(gm.drawer).to_have_text("That is no longer here. Back to the table.")
    gm.page.go_back()
    expect(box).to_have_value("troll")
    gm.page.reload()
    expect(troll).to_be_visible()


def test_a_second_gm_is_made_and_unmade_without_leaving_the_page(party):
    gm = party.gm()
    party.player("Ann")
    gm.open("campaign")
    gm.page.evaluate("window.stayed = true")
    gm.unfold("Add a GM")
    gm.press("Make a GM too")
    gm.press("Make a player")
    expect(gm.drawer.get_by_text("Add a GM")).to_be_visible()
    assert gm.page.evaluate("window.stayed")
