"""A stuck door and a pit, from a phone and from the GM's screen."""

import json

from playwright.sync_api import expect

from tests.browser.maps import MapHands
from tests.browser.test_map import DUNGEON, bring


def test_a_phone_forces_a_door_and_walks_into_a_pit(party, dice):
    gm, ann = party.gm("classic"), party.player("Ann", phone=True)
    ann.plays("Brann", "Thief", 3, 20)
    ann.unfold("Pace, order and lights", ann.page)
    ann.press("Light Brann's torch")
    bring(gm, "crypt.json", json.dumps(DUNGEON).encode())
    gm.press("Show the players")
    phone, screen = MapHands(ann, "Brann"), MapHands(gm, "Brann")
    screen.use("Trap")
    gm.page.locator("#map-text").fill("Covered pit, 20 ft deep")
    screen.tap(5, 0)
    gm.page.locator("#map-tools [name=tool][value=move]").check()
    phone.tap_to(3, 0)
    screen.tap(3.5, 0)
    expect(gm.menu).to_be_visible()
    gm.press("Stuck", gm.menu)

    phone.tap(3.5, 0)
    expect(ann.menu).to_contain_text("Pick the lock")
    expect(ann.menu).not_to_contain_text("stuck")
    assert ann.fits()
    with dice.showing(d6=1):
        ann.press("Force", ann.menu)
        assert phone.doors() == ["door open"]
        phone.tap_to(6, 0)
    expect(gm.alerts).to_contain_text("Brann sets off a trap")
    expect(phone.token("Brann")).to_have_attribute("data-cell", str(phone.origin + 5))
    assert "Covered pit" not in ann.page.content()
    with dice.showing(d6=3), gm.clicks(1):
        gm.press("Spring", gm.alerts)
    ann.sees("Brann takes 6 from a pit")

    phone.tap_to(4, 0)
    screen.tap(5, 0)
    expect(gm.menu).to_be_visible()
    gm.menu.get_by_role("link", name="Edit").click()
    expect(gm.drawer).to_contain_text("2d6 damage")
    gm.drawer.get_by_label("It is").select_option("armed")
    gm.press("Save", gm.drawer)
    ann.sees("A trap is now armed")
    gm.drawer.get_by_role("button", name="Spring or edit").click()
    expect(gm.menu).to_contain_text("Spring on Brann")
