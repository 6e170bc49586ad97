from playwright.sync_api import expect


def test_a_map_is_generated_and_painted_and_a_player_proposes_a_route_on_it(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 1, 8)
    gm.open("regions")
    gm.press("Generate one")
    canvas = gm.drawer.get_by_role("application")
    gm.tick("Swamp", gm.drawer)
    canvas.press("Enter")
    gm.caught_up()
    gm.press("Travel on this map")
    canvas = ann.stage.get_by_role("application", name="The wilderness")
    expect(canvas).to_be_visible()
    canvas.press("ArrowDown")
    canvas.press("Enter")
    expect(gm.stage).to_contain_text("Ann proposes")
    gm.press("Accept the route", gm.stage)
    expect(ann.stage).to_contain_text("The route is")
    assert ann.fits()
