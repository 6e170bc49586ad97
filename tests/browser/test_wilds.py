"""Stores, watches and a wilderness encounter, from both sides of the screen."""

from playwright.sync_api import expect


def test_a_player_sets_a_watch_and_the_party_evades(party, dice):
    gm = party.gm()
    ann = party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 2, 12)
    gm.seat.do("set_options", options={"provisions": "on", "wilderness-encounters": "on"})
    ann.open("travel")
    expect(ann.drawer).to_contain_text("Food for")
    ann.press("Brann: Third", ann.unfold("Change the watches"))
    expect(ann.drawer).to_contain_text("Third watch: Brann")
    ann.drawer.get_by_label("Forage on the way").uncheck()
    gm.sees("The party stops foraging.")
    assert ann.fits()

    gm.open("travel")
    gm.unfold("Chances and tables")
    expect(gm.drawer.get_by_label("Checks a day")).to_be_visible()
    with dice.showing(d8=1, d12=1, d6=3):
        gm.press("Roll in secret", gm.drawer)
        gm.open("table")
        expect(gm.alerts).to_contain_text("Boar ×3")
        gm.press("Meet them", gm.alerts)
    ann.sees("120 yards apart")
    with dice.showing(d100=1):
        gm.press("The party evades", gm.alerts)
    ann.sees("The party gets away.")
