"""Writing a post on a phone, and reading it in another zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.web.furnished import picture

ZONE = "Pacific/Kiritimati"


def test_a_post_is_drafted_rolled_and_edited_and_read_in_the_readers_zone(party, dice):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    gm.page.context.new_cdp_session(gm.page).send("Emulation.setTimezoneOverride", {"timezoneId": ZONE})
    gm.page.reload()
    ann.plays("Brann", "Fighter", 1, 8)
    ann.open("talk")
    say = ann.page.get_by_label("Say or roll")
    say.fill("One")
    for key in ("Shift+Enter", "2", "Enter"):
        say.press(key)
    assert gm.log.locator(".chat .words").inner_text() == "One\n2"

    ann.page.get_by_role("link", name="Write a post").click()
    box, preview = ann.drawer.get_by_label("Your post"), ann.drawer.locator("#post-preview")
    box.fill("He *kicks* the door.\n\nIt gives: [[1d20+2]]")
    file = {"name": "door.png", "mimeType": "image/png", "buffer": picture().read()}
    ann.drawer.locator("[type=file]").set_input_files([file, file])
    expect(preview.locator("img")).to_have_count(2)
    assert box.input_value().endswith("]]\n\n![](1)\n\n![](2)\n\n")
    ann.tick("Only some", ann.drawer)
    ann.tick("Gus", ann.drawer)
    ann.page.reload()
    ann.connected()
    expect(preview.locator(".inline-roll")).to_have_text("1d20+2 ?")
    assert ann.fits()
    with dice.showing(d20=13):
        ann.press("Post to Gus")
    post = gm.log.locator(".post.private")
    expect(post.locator(".inline-roll")).to_have_text("1d20+2 15")
    expect(post.locator(".picture img").last).to_have_js_property("naturalWidth", 40)
    at = datetime.fromisoformat(gm.seat.whole_log()[-1]["at"]).astimezone(ZoneInfo(ZONE))
    expect(post.locator(".when")).to_contain_text(f"{at.hour % 12 or 12}:{at:%M %p} · Day 1, 08:00")
    expect(post.get_by_role("link", name="Edit")).to_have_count(0)

    ann.log.get_by_role("link", name="Edit").click()
    box.fill(box.input_value().replace("kicks", "shoulders"))
    ann.press("Save the edit")
    expect(post).to_contain_text("He shoulders the door.")
    expect(post.locator(".picture")).to_have_count(2)
    post.get_by_role("link", name="edited").click()
    expect(gm.drawer).to_contain_text("He kicks the door.")

    gm.seat.do("post", text="Dawn.", npc="Narrator")
    gm.open("recap")
    assert f"{at:%b} {at.day}, {at.year}\n" in gm.drawer.locator("#recap").input_value()
