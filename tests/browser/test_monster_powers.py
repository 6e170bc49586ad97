"""The GM breathes fire and answers a gaze, from the stage."""

from playwright.sync_api import expect


def test_a_breath_from_the_bar_and_a_gaze_from_its_prompt(party, dice):
    gm, ann = party.gm("house"), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 9, 200)
    gm.plays("Ysolde", "Cleric", 9, 200)
    with dice.showing(d100=100):
        gm.add_foes("Red Dragon", 1)
    gm.add_foes("Basilisk", 2)
    gm.next("Start the fight")
    gm.next("Roll initiative", "1 6")
    with gm.clicks(3):
        gm.press("Fire breath", gm.actions)
        gm.press("All of Party", gm.actions)
        gm.press("Use", gm.actions)
    expect(gm.actions).to_contain_text("2 left")
    ann.sees("Red Dragon uses fire breath on Brann and Ysolde.")
    gaze = gm.page.locator(".alert.power").first
    gm.press("On Brann", gaze)
    expect(gaze).to_contain_text("Nobody else")
    expect(ann.page.locator("#alerts")).to_contain_text("petrifying gaze", ignore_case=True)
    expect(ann.page.locator(".alert.power")).to_have_count(0)
