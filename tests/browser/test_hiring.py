from playwright.sync_api import expect


def test_a_player_hires_a_torchbearer_on_a_phone(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "fighter", 1, 8)
    gm.open("hirelings")
    gm.unfold("Your own applicant")
    gm.press("Add")
    ann.open("hirelings")
    ann.fits()
    gm.press("Hire as asked")
    expect(ann.page.get_by_text("serves Brann")).to_be_visible()
    gm.open("calendar")
    gm.page.get_by_label("Months, and their days").fill("Thaw 30, Seedtime 28")
    gm.press("Set the calendar")
    expect(ann.page.locator("#status")).to_contain_text("1 Thaw")
