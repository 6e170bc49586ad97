"""Coming back to the table, nudges and deadlines."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_every_screen import faults


def test_a_player_comes_back_is_nudged_and_sees_the_deadline(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "fighter", 2, 12)
    card, mark, table = ann.page.locator("#coming-back"), ann.page.locator(".unread-mark"), ann.page.url
    ann.caught_up()
    with ann.page.expect_response("**/missed*") as missed:
        ann.page.reload()
    assert missed.value.text() == ""
    ann.page.goto("about:blank")

    for number in range(150):
        gm.seat.do("say", text=f"Line {number}.")
    gm.seat.do("add_foe", name="Ogre", ac=5, hp="30")
    gm.seat.do("start_fight")
    ann.page.goto(table)
    expect(card).to_contain_text("150 messages")
    expect(card).to_contain_text("Brann needs orders for round 1")
    assert faults(ann) == []
    card.get_by_role("button", name="Read").click()
    expect(mark).to_be_in_viewport()
    expect(ann.page.locator(".unread-mark + .line")).to_contain_text("Line 0.")
    card.get_by_role("link", name="Give orders").click()
    expect(card).to_have_count(0)
    expect(ann.stage).to_be_visible()

    gm.page.get_by_role("link", name="Waiting on Ann").click()
    gm.press("Nudge", gm.drawer)
    expect(card).to_contain_text("The GM nudges you")
    at = (datetime.now(UTC) + timedelta(days=2)).replace(second=0, microsecond=0)
    gm.page.get_by_label("Day and time").fill(f"{at.astimezone():%Y-%m-%dT%H:%M}")
    gm.press("Set it")
    expect(ann.page.locator("#waiting-on time")).to_have_attribute("datetime", at.isoformat())
