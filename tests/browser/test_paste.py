from playwright.sync_api import expect

from tests.readers import texts


def test_from_paste_to_fight_and_a_dropped_character(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    gm.page.get_by_role("link", name="Prep").click()
    gm.page.get_by_role("link", name="Paste or drop").click()
    expect(gm.drawer.get_by_label("Stat blocks, random tables")).to_be_focused()
    gm.page.keyboard.insert_text(texts.KEYED_ROOM)
    hounds = gm.drawer.get_by_role("group", name="Moor hound")
    gm.fill(hounds, Name="Kennel hound", Morale=13)
    hounds.get_by_label("Morale").press("Enter")

    # Corrections outlast both a change at the table and a look at another screen.
    ann.plays("Mira", "Fighter", 1, hp=6)
    gm.caught_up()
    gm.open("rules")
    gm.open("paste")
    gm.press("Fight", gm.drawer)
    expect(gm.refusal).to_contain_text("Kennel hound: Morale must be at most 12.")
    gm.fill(hounds, Morale=9)
    gm.drawer.get_by_role("group", name="Lame troglodyte").get_by_label("Keep this monster").uncheck()
    gm.press("Fight", gm.drawer)
    expect(ann.row("Kennel hound 3")).to_have_count(1)
    expect(gm.status).to_contain_text("Round 1")
    expect(gm.row("Lame troglodyte")).to_have_count(0)

    gm.open("paste")
    files = {"hild.json": texts.FOUNDRY_CHARACTER, "crypt.json": '{"rects": []}', "weather.txt": texts.WEATHER}
    carried = gm.page.evaluate_handle(
        "files => { const carried = new DataTransfer();"
        " for (const name in files) carried.items.add(new File([files[name]], name)); return carried }",
        files,
    )
    gm.drawer.dispatch_event("drop", {"dataTransfer": carried})
    expect(gm.drawer.get_by_role("alert")).to_contain_text("crypt.json is a map")
    gm.fill(gm.drawer, Played_by="Ann")
    gm.page.set_viewport_size({"width": 360, "height": 740})
    assert gm.fits()
    gm.press("Save", gm.drawer)
    ann.sees("Hild joins the party")
