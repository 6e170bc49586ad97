"""A name opens its article over the screen, and leaves the screen as it was."""

from playwright.sync_api import expect


def test_a_player_on_a_phone_reads_without_losing_their_place(party):
    gm = party.gm()
    ann = party.player("Ann", phone=True)
    ann.plays("Mab", "magic_user", 1, 4)
    gm.add_foes("Troll", 1)
    page, dialog = ann.page, ann.page.locator("#reading")

    ann.open("sheet")
    ann.section("Gear")
    ann.drawer.get_by_label("Write an item in").fill("half a thought")
    ann.section("Spells")
    sleep = ann.drawer.get_by_role("button", name="About Sleep", exact=True)
    sleep.scroll_into_view_if_needed()
    place = sleep.bounding_box()
    sleep.click()
    expect(dialog).to_contain_text("Arcane spell, level 1")
    ann.fits()
    gm.change_hp("Mab", "-1")
    ann.caught_up()
    page.mouse.click(5, 5)
    expect(dialog).to_be_hidden()
    assert sleep.bounding_box() == place
    expect(ann.drawer.get_by_label("Write an item in")).to_have_value("half a thought")

    ann.open("talk")
    gm.add_foes("Ogre", 1)
    ann.log.get_by_role("button", name="Ogre").click()
    expect(dialog.get_by_role("heading")).to_have_text("Ogre")
    expect(dialog).not_to_contain_text("Hit Dice")
    page.keyboard.press("Escape")
    expect(ann.log.get_by_role("button", name="Ogre")).to_be_focused()

    gm.open("book")
    gm.drawer.get_by_label("Search the book").fill("troll")
    gm.drawer.get_by_role("button", name="Troll", exact=True).click()
    expect(gm.page.locator("#reading")).to_contain_text("6+3*")
