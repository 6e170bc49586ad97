"""A player on a phone shoots a silver arrow, lights a sword, and finds a curse."""

from playwright.sync_api import expect


def test_silver_flame_and_a_curse(party, dice):
    gm, ann = party.gm("house"), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 9, 200)
    brann = gm.seat.rows()["Brann"]["id"]
    gear = "Short bow\n20 arrows\n3 silver arrows\nSword +1, flaming\nHoly water\nBlack mace = Mace -1, cursed"
    gm.seat.do("add_item", holder=brann, name=gear)
    gm.add_foes("Werewolf", 1)
    ann.tick("Short bow, silver arrow", ann.stage)
    with dice.showing(d20=19, d6=1):
        ann.attack("Werewolf")
    ann.sees("Brann hits Werewolf for 1")

    ann.use("Sword +1, flaming")
    ann.sees("Brann has a light")

    ann.tick("Black mace", ann.stage)
    with dice.showing(d20=2):
        ann.attack("Werewolf")
    ann.sheet("Brann")
    ann.section("Gear")
    ann.press("Put away Black mace", ann.drawer)
    expect(ann.drawer.locator("li", has_text="Black mace")).to_contain_text("come off")
    expect(ann.drawer.get_by_role("button", name="Put away Black mace")).to_be_disabled()
    assert ann.fits()
