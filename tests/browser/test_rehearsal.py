import re

from playwright.sync_api import expect

PATIENT = 120_000


def save_orcs(gm, count):
    gm.open("encounters")
    gm.fill(gm.drawer, A_new_encounter="The ford")
    gm.press("Pick from the bestiary")
    gm.page.get_by_label("Search the bestiary").fill("orc")
    gm.fill(gm.drawer.locator("#recruits"), How_many=count)
    gm.press(re.compile("^Add Orc$"))


def test_an_encounter_is_saved_rehearsed_stopped_and_brought_to_the_table(party):
    gm = party.gm()
    gm.plays("Brann", "Fighter", 3, 18)
    save_orcs(gm, 2)
    gm.drawer.get_by_role("link", name="Rehearse").click()
    expect(gm.drawer.locator(".so-far")).to_contain_text("1,000 of 1,000 fights", timeout=PATIENT)
    expect(gm.drawer.get_by_role("status")).to_have_text("Finished")
    expect(gm.drawer.locator(".risks")).to_contain_text("Brann")

    gm.press("The roster")
    gm.change_hp("Brann", "-1")
    expect(gm.drawer.locator(".so-far")).to_contain_text("1,000 of 1,000 fights")
    gm.tick("B/X presets", gm.drawer)
    expect(gm.drawer.locator(".presets")).to_contain_text("Mortal wounds", timeout=PATIENT)
    gm.press("Stop")
    expect(gm.drawer.get_by_role("status")).to_have_text("Stopped")
    assert gm.fits()

    gm.press("To the table")
    expect(gm.row("Orc 2")).to_be_visible()


def test_a_character_and_a_campaign_go_out_as_files_and_come_back(party, tmp_path):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 3, 18)
    ann.open("sheet")
    ann.section("About")
    with ann.page.expect_download() as download:
        ann.unfold("Portrait, export").get_by_role("link", name="Export").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    ann.open("new")
    ann.drawer.get_by_role("link", name="Import one").click()
    ann.page.get_by_label("Character's file").set_input_files(file)
    expect(gm.row("Brann")).to_have_count(2)
    expect(ann.drawer.get_by_role("heading", name="Brann")).to_be_visible()
    assert ann.fits()

    (archive := tmp_path / "campaign.zip").write_bytes(
        gm.page.request.get(gm.page.url.split("#")[0] + "campaign.zip").body()
    )
    gm.page.goto(f"{party.url}/import/")
    gm.page.get_by_label("Archive").set_input_files(archive)
    gm.press("Import it")
    again = party.visit(gm.page.get_by_label("Ann").input_value())
    again.connected()
    expect(again.row("Brann")).to_have_count(2)
    gm.page.get_by_role("link", name="Open the table").click()
    gm.sees("Brought in from a file")
