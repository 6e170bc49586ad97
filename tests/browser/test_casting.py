import json

import msgspec
from playwright.sync_api import expect

from tests.browser.maps import MapHands
from tests.rules.dungeon import plan_of


def test_a_player_on_a_phone_is_asked_which_door_and_which_use(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Mira", "Magic-User", 5, 12)
    mira = ann.seat.rows()["Mira"]["id"]
    spells = ["m_light", "m_sleep", "m_knock", "m_web"]
    gm.seat.do("prepare_spells", creature=mira, spells=spells, overrule=True)
    gm.seat.do("import_map", name="Cellar", plan=msgspec.to_builtins(plan_of("###!#### ###..... ###+####")))
    gm.open("map")
    gm.press("Show the players")
    gm.seat.do("place_tokens", at=json.loads(gm.page.locator("#map-tools").get_attribute("data-sheet"))["origin"])
    ann.caught_up()
    ann.press("Light", ann.actions)
    ann.tick("Make light", ann.actions)
    ann.press("Cast", ann.actions)
    gm.sees("Mira has a light")

    ann.press("Knock", ann.actions)
    ann.actions.get_by_label("Which door").select_option(index=1)
    assert ann.fits()
    ann.press("Cast", ann.actions)
    gm.sees("swings open")

    ann.press("Web", ann.actions)
    expect(ann.page.locator("#map-view")).to_have_attribute("data-outlining", "")
    MapHands(ann, "Mira").tap(1.5, 0.5)
    ann.press("Cast", ann.actions)
    expect(gm.page.get_by_role("img", name="Web")).to_be_visible()
    gm.press("End Web")
    gm.sees("On the map, Web ends")

    gm.add_foes("Medium", 1)
    gm.sheet("Medium")
    gm.fill(gm.drawer, Spell="Curse")
    gm.tick("−2 to saves", gm.drawer)
    gm.tick("Mira", gm.drawer)
    gm.press("Cast", gm.drawer)
    expect(ann.alerts).to_contain_text("must save against a spell")
