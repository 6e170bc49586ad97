"""The whole loop of play, from both sides of the screen."""

import re

from playwright.sync_api import expect

from rules.options import WHOLE_EXPEDITION
from tests.browser.maps import MapHands

ONWARD = re.compile("March|Go on")
# The weather's two dice, the secret roll for getting lost, and then nothing met and nothing foraged.
FAIR_BUT_LOST = [4, 4, 1, 6, 6]


def draw_the_barrow(gm):
    gm.seat.do("new_map", name="The Barrow")
    hands = MapHands(gm)
    hands.use("Room").stroke((-3, -2), (3, 2))
    hands.use("Entrance").tap(0, 0)
    return gm.seat.view()["maps"][0]["id"]


def lay_out_the_wolds(gm):
    """Highfell is in 0507. The barrow, which the party has heard of, is three hexes north, beyond a belt of forest."""
    barrow = draw_the_barrow(gm)
    gm.seat.do("new_region", name="The Wolds", columns=9, rows=9, terrain="grassland")
    gm.open("region")
    gm.tick("Forest", gm.drawer)
    box, mouse = gm.drawer.get_by_role("application").bounding_box(), gm.page.mouse
    mouse.move(box["x"] + box["width"] * 0.3, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2, steps=4)
    with gm.page.expect_event("console", lambda message: message.text == "answered"):
        mouse.up()
    wolds = gm.drawer.locator(".hex-map").get_attribute("id").removeprefix("painted-")
    gm.seat.do("edit_hex", region=wolds, hex=5007, label="Highfell", symbol="town")
    gm.seat.do("edit_hex", region=wolds, hex=5004, label="The Barrow", symbol="dungeon", map=barrow)
    gm.press("Travel on this map")
    gm.seat.do("reveal_hexes", region=wolds, hexes=[5004])


def test_from_a_tavern_by_way_of_getting_lost_to_a_dungeon_and_home_with_a_loaded_mule(party, dice):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    gm.seat.do("set_options", options=WHOLE_EXPEDITION)
    ann.plays("Brann", "Fighter", 1, 8)
    gm.seat.do("set_coins", holder=ann.seat.rows()["Brann"]["id"], coins={"gp": 60})
    lay_out_the_wolds(gm)

    ann.stage.get_by_role("link", name="Town").click()
    ann.press("A night", ann.unfold("Lodging"))
    ann.sees("of poor lodging")
    ann.press("Mule", ann.unfold("Mounts and vehicles"))
    ann.open("travel")
    ann.press("To The Barrow")
    assert ann.fits()
    ann.open("table")

    with dice.showing(d6=FAIR_BUT_LOST, d2=2), gm.clicks(2):
        gm.press("Accept the route", gm.stage)
        gm.next("March")
    gm.sees("they take it for 0505, but it is 0706")
    expect(ann.stage).to_contain_text("Hex 0505, grassland")
    told = " ".join(ann.log.locator(".line > :not(.when)").all_text_contents())
    assert not re.search("lost|0706", told.partition("Day 1")[2], re.I)
    gm.open("travel")
    gm.press("Set them right")
    expect(ann.stage).to_contain_text("Hex 0706")
    gm.open("table")

    with dice.showing(d6=6):
        gm.next(ONWARD)
        gm.next(ONWARD)
        ann.sees("through forest")
        ann.sees("The party comes to The Barrow.")
        gm.press("Enter the dungeon")
        expect(ann.page.locator(".token", has_text="Brann")).to_be_visible()
        gm.seat.do("set_coins", holder="stash", coins={"gp": 1800})
        gm.press("Back to the surface")
        expect(ann.stage.get_by_role("application", name="The wilderness")).to_be_visible()
        gm.open("travel")
        gm.press("To Highfell")
        gm.press("Journey on")
    ann.sees("The party comes to Highfell.")
    ann.open("haul")
    expect(ann.drawer.locator(".bearers li", has_text="Mule")).to_contain_text("1,800 of")

    gm.drawer.get_by_role("link", name="Coming home").click()
    expect(gm.drawer).to_contain_text("Worth 1,800 gp")
    gm.press("Divide the coin")
    gm.press("Pay it")
    ann.sees("1,800 XP")
    gm.unfold("A summary of the expedition")
    expect(gm.drawer.locator("#expedition-summary")).to_have_value(
        re.compile("off its course.*The Barrow.*Highfell", re.S)
    )
