"""The GM breathes fire and answers a gaze, from the stage."""

from playwright.sync_api import expect


def test_a_breath_from_the_card_and_a_gaze_from_its_prompt(party, dice):
    gm, ann = party.gm("house"), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 9, 200)
    gm.plays("Ysolde", "Cleric", 9, 200)
    with dice.showing(d100=100):
        gm.add_foes("Red Dragon", 1)
    gm.add_foes("Basilisk", 2)
    gm.next("Start the fight")
    gm.next("Roll initiative", "1 6")
    card = gm.stage.locator(".card", has_text="Red Dragon").filter(has_text="Fire breath").locator("form.powers")
    with gm.clicks(2):
        card.get_by_role("button", name="All of Party").click()
        gm.press("Fire breath", card)
    expect(card).to_contain_text("2 left")
    ann.sees("Red Dragon uses fire breath on Brann and Ysolde.")
    gaze = gm.page.locator(".alert.power").first
    gm.press("On Brann", gaze)
    expect(gaze).to_contain_text("Nobody else")
    expect(ann.page.locator("#alerts")).to_contain_text("petrifying gaze", ignore_case=True)
    expect(ann.page.locator(".alert.power")).to_have_count(0)
