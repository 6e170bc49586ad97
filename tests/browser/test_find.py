"""Ctrl-K finds a thing, and acts on it."""

from playwright.sync_api import expect


def search(person, words):
    person.page.keyboard.press("Control+k")
    person.page.keyboard.type(words)


def test_the_gm_finds_and_acts_without_the_mouse(party):
    gm = party.gm()
    keys, box = gm.page.keyboard, gm.page.locator("#find")

    with gm.clicks(0):
        search(gm, "6 goblins\n")
        gm.sees("Goblin ×6 appear")
        expect(box).to_be_hidden()

        search(gm, "troll\n")
        expect(gm.page.locator("#reading")).to_contain_text("6+3*")
        keys.press("Escape")
        expect(box.get_by_role("searchbox")).to_be_focused()
        keys.press("ArrowDown")
        expect(box.locator(".match").nth(1)).to_be_focused()
        keys.press("Escape")

        search(gm, "morale\n")
        expect(gm.drawer).to_have_attribute("data-showing", "rules/morale")
        gm.page.go_back()
        expect(gm.stage).to_be_visible()

        search(gm, "9999 orcs\n")
        expect(gm.refusal).to_be_visible()


def test_a_player_on_a_phone_has_a_button(party):
    party.gm()
    ann = party.player("Ann", phone=True)
    ann.plays("Mab", "magic_user", 1, 4)
    box = ann.page.locator("#find")

    ann.page.get_by_role("link", name="Find", exact=True).tap()
    box.get_by_role("searchbox").fill("beholder")
    expect(box.get_by_role("status")).to_contain_text("Nothing that you know of")
    box.get_by_role("searchbox").fill("sleep")
    box.get_by_role("button", name="Sleep Spell").tap()
    expect(ann.page.locator("#reading")).to_contain_text("Arcane spell, level 1")
    assert ann.fits()


def test_casting_and_rolling_from_the_box(party):
    gm, ann = party.gm(), party.player("Ann")
    ann.plays("Mab", "magic_user", 1, 4)
    gm.seat.do("prepare_spells", creature=ann.seat.rows()["Mab"]["id"], spells=["m_sleep"], overrule=True)
    gm.seat.do("add_monsters", monster="orc")
    ann.caught_up()

    search(ann, "3d1+4\n")
    gm.sees("3d1+4")
    search(ann, "cast sle\n")
    expect(ann.page.locator("#actions").get_by_role("button", name="Cast").first).to_be_visible()
