from playwright.sync_api import expect


def test_writing_gear_in_and_shopping_on_a_phone(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.type_in("Mira", "Magic-User", 1, 4)
    ann.open("sheet")
    ann.section("Gear")
    ann.fill(ann.drawer, Write_an_item_in="2 bat wings, Scimitar +1, longsword, 300 gp")
    ann.press("Add", ann.drawer.locator("form", has_text="Write an item in"))
    scimitar = ann.drawer.locator(".items li", has_text="Scimitar")
    expect(scimitar).to_contain_text("no effect")
    ann.press("Use as sword")
    expect(scimitar).to_contain_text("1d8")

    ann.drawer.get_by_role("link", name="Shop").first.click()
    ann.drawer.get_by_label("How many: Garlic").select_option(label="×3, 15 gp")
    ann.press("Garlic")
    expect(ann.drawer.locator("#buy-garlic")).to_contain_text("have 3")
    expect(ann.drawer.get_by_label("How many: Garlic")).to_have_value("1")
    assert ann.fits()
    gm.sees("bought Garlic ×3 for 15 gp")


def test_each_deliberate_tap_in_the_shop_buys_and_a_hasty_one_says_that_it_did_not(party):
    party.gm()
    ann = party.player("Ann", phone=True)
    ann.plays("Mira", "Magic-User", 1, 4)
    ann.sheet("Mira", "shop")
    # Time stands still, so the pace of the taps does not depend on the machine.
    ann.page.clock.install(time=0)
    ann.page.clock.pause_at(1)
    garlic = ann.drawer.locator("#buy-garlic button[type=submit]")
    garlic.evaluate("button => button.scrollIntoView({ block: 'center' })")
    box = garlic.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for bought in (1, 2, 3):
        ann.page.clock.run_for(450)
        ann.page.touchscreen.tap(*spot)
        expect(garlic).to_contain_text(f"have {bought}")
        ann.settled()
    ann.page.touchscreen.tap(*spot)
    expect(ann.refusal).to_contain_text("choose how many")
    expect(garlic).to_contain_text("have 3")
