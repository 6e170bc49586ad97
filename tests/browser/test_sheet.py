"""The sheet's sections, its spells, and sharing out the stash, with the taps that each takes."""

from playwright.sync_api import expect


def pack_of(person, name):
    items = person.seat.view()["sheets"][person.seat.rows()[name]["id"]]["pack"]["items"]
    return {each["name"]: each["count"] for each in items}


def test_things_are_used_read_and_given_in_a_tap_or_two(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Mira", "Magic-User", 5, 12)
    ann.plays("Brann", "Fighter", 1, 8)
    gm.seat.do("add_item", holder=ann.seat.rows()["Mira"]["id"], name="2 healing potions\nStaff of power: 3 charges")
    ann.sheet("Mira")
    ann.section("Gear")
    for button, result in (("Drink", "Mira drinks"), ("Equip Staff", "equipped Staff"), ("Light Torch", "a light")):
        with ann.clicks(1):
            ann.press(button, ann.drawer)
        gm.sees(result)

    with ann.clicks(2):
        ann.drawer.get_by_text("Healing potion").click()
        expect(ann.drawer.locator(".inside")).to_contain_text("closes wounds")
        ann.press("Brann", ann.drawer)
    assert pack_of(ann, "Brann")["Healing potion"] == 1

    ann.page.wait_for_selector("#tap-shield", state="detached")
    with ann.clicks(3):
        ann.drawer.get_by_text("Staff of power").click()
        ann.drawer.locator("summary", has_text="Continual light").click()
        ann.press("Use", ann.drawer.locator(".inside details[open]"))
    expect(ann.drawer).to_contain_text("2 charges")
    assert ann.fits()

    ann.page.wait_for_selector("#tap-shield", state="detached")
    ann.drawer.get_by_role("link", name="Use: Staff of power").click()
    expect(ann.page.locator("#actions").get_by_role("radio", name="Fire ball")).to_be_visible()


def test_several_spells_are_learned_and_prepared_at_once(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Mira", "Magic-User", 3, 9)
    ann.open("sheet?section=magic")
    learning = ann.unfold("Write in the spellbook")
    for spell in ("Sleep", "Shield", "Web"):
        ann.tick(spell, learning)
    ann.fill(learning, From="A hermit")
    ann.press("Learn")
    gm.sees("learned Web, from A hermit")

    form = ann.drawer.locator("[id^=preparing-]")
    expect(form).to_contain_text("drops asleep")
    for spell in ("Sleep", "Again: Sleep", "Web"):
        ann.tick(spell, form)
    expect(form).to_contain_text("2 of 2 chosen")
    form.get_by_role("checkbox", name="Shield").first.click()
    expect(ann.refusal).to_contain_text("room for 2")
    ann.page.keyboard.press("Escape")
    gm.change_hp("Mira", "-1")
    ann.press("Prepare", form)
    gm.sees("prepared Sleep, Sleep and Web")
    expect(ann.drawer.locator(".held-spells")).to_contain_text("Sleep ×2")


def test_loot_is_shared_by_a_tap_a_drag_or_the_keyboard(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    party.player("Bob").plays("Brann", "Fighter", 1, 8)
    ann.plays("Mira", "Fighter", 1, 8)
    gm.seat.do("give_loot", loot="Idol\nCrown\nGoblet\nHarp\n90 gp")
    ann.open("party")
    with ann.clicks(1):
        ann.press("Give Idol")

    gm.caught_up()
    gm.open("party")
    crown, goblet = (gm.drawer.locator("summary", has_text=name) for name in ("Crown", "Goblet"))
    crown.drag_to(gm.drawer.locator("[data-taker]", has_text="Mira"))
    expect(crown).to_have_count(0)
    goblet.drag_to(gm.row("Brann"))
    expect(goblet).to_have_count(0)

    gm.drawer.get_by_role("radio", name="Brann").focus()
    for key in ("Enter", "ArrowRight", "Tab", "Tab", "Enter"):
        gm.page.keyboard.press(key)
    gm.sees("to Mira: Harp")
    assert {"Idol", "Crown", "Harp"} <= pack_of(ann, "Mira").keys()
    assert "Goblet" in pack_of(ann, "Brann")

    gm.press("Divide the coin", gm.unfold("Share the coin evenly"))
    gm.sees("Mira 45 gp")
