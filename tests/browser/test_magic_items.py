from playwright.sync_api import expect


def test_a_player_on_a_phone_tries_a_wand_and_uses_a_staff(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Mira", "Magic-User", 5, 12)
    mira = ann.seat.rows()["Mira"]["id"]
    loot = "Ash wand = Wand of fire balls: 7 charges\nStaff of power: 3 charges\nPotion of undead control"
    gm.seat.do("add_item", holder=mira, name=loot)
    gm.add_foes("Purple Worm", 1)
    ann.caught_up()
    with ann.clicks(3):
        ann.use("Ash wand", "Purple Worm")
    gm.sees("There is a ball of fire")
    expect(ann.page.locator("body")).not_to_contain_text("Wand of fire balls")

    ann.press("Staff of power", ann.actions)
    ann.tick("Continual light", ann.actions)
    assert ann.fits()
    ann.press("Use", ann.actions)
    gm.sees("Mira has a light")

    gm.sheet("Mira")
    gm.section("Gear")
    wand = gm.unfold("Ash wand")
    expect(wand).to_contain_text("6 charges")
    wand.get_by_role("link", name="The truth").click()
    gm.fill(gm.drawer, Charges="9")
    gm.press("Save", gm.drawer)
    gm.sheet("Mira")
    expect(gm.drawer).to_contain_text("9 charges")
