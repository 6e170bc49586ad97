"""Tracing, filling, lights and stairs, by mouse."""

import json

from playwright.sync_api import expect

from tests.browser.maps import MapHands
from tests.browser.test_map import DUNGEON, bring


def trace(hands, *spots):
    hands.use("Trace").person.caught_up()
    hands.page.wait_for_timeout(100)
    first, *rest = (hands.spot(*each) for each in spots)
    hands.page.mouse.move(*first)
    hands.page.mouse.down()
    for spot in rest:
        hands.page.mouse.move(*spot, steps=4)
    hands.page.mouse.up()


def test_a_gm_traces_a_level_joins_it_by_stairs_and_takes_the_party_there(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Thief", 3, 20)
    bring(gm, "crypt.json", json.dumps(DUNGEON).encode())
    expect(gm.page.locator(".room b")).to_have_count(2)
    gm.page.get_by_role("button", name="Show the players").click()
    expect(ann.page.get_by_role("img", name="Stairs up", exact=True)).to_be_attached()

    gm.seat.do("new_map", name="The belfry")
    expect(gm.page.locator("#map-tools")).to_contain_text("Yours alone")
    hands = MapHands(gm).use("Trace")
    gm.page.get_by_label("Words for the tool").fill("The loft")
    trace(hands, (-2.4, -1.6), (1.6, -1.3), (1.4, 0.6), (-0.6, 0.4), (-0.4, 1.6), (-2.6, 1.4), (-2.4, -0.6))
    expect(gm.page.locator(".room")).to_have_text("1 The loft")
    expect(gm.page.get_by_label("Words for the tool")).to_have_value("")
    trace(hands, (1.5, -1.5), (4.5, -1.5), (4.5, 0.5), (1.5, 0.5))
    hands.use("Fill").tap(3, 0)
    hands.use("Light").tap(3, 0)
    expect(gm.page.get_by_role("img", name="A light that shines 30 ft")).to_be_visible()
    hands.use("Stairs down")
    gm.page.get_by_label("Where new stairs lead").select_option(label="To The Wax Crypt")
    hands.tap(-2, 1)
    expect(gm.page.get_by_role("img", name="Stairs down to The Wax Crypt")).to_be_visible()

    gm.seat.do("open_map", map=json.loads(ann.page.locator("#map-tools").get_attribute("data-sheet"))["id"])
    gm.page.get_by_role("button", name="Take the stairs up to The belfry").click()
    expect(ann.page.get_by_role("img", name="Stairs down", exact=True)).to_be_attached()
    expect(ann.page.locator("#map-tools")).to_contain_text("The loft")
    expect(ann.page.locator(".room")).to_have_count(0)
