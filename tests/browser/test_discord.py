"""Connecting Discord from the screens, with a stand-in on loopback."""

from playwright.sync_api import expect

from tests.browser.people import Party
from tests.browser.test_every_screen import faults
from tests.stand_in import StandIn

TOKEN = "Hush-hush_T0ken"


def test_the_gm_connects_discord_and_is_shown_when_it_stops(browser, own_server):
    server, _ = own_server
    with StandIn() as discord:
        server.env |= discord.env
        with server:
            party = Party(browser, server.url)
            try:
                connect_and_fail(party, discord)
            finally:
                party.leave()


def connect_and_fail(party, discord):
    gm = party.gm()
    ann = party.player("Ann", phone=True)
    gm.open("discord")
    address = gm.drawer.get_by_label("Webhook URL")
    address.fill(f"https://example.invalid/{TOKEN}")
    gm.press("Connect")
    expect(gm.drawer.get_by_role("alert")).to_contain_text("not a Discord webhook")

    address.fill(f"{discord.origin}/{TOKEN}")
    with gm.page.expect_response("**/drawer/discord"):
        ann.plays("Maud", "Fighter", 1, 8)
    assert TOKEN not in gm.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    gm.press("Connect")
    expect(gm.drawer).to_contain_text("Working.")
    assert TOKEN not in gm.page.content()

    ann.open("discord")
    ann.fill(ann.drawer, Your_Discord="111111111111111111")
    ann.press("Save")
    expect(gm.drawer.get_by_label("Ann's user ID")).to_have_value("111111111111111111")

    discord.will_answer(404)
    gm.press("Send a test")
    expect(gm.alerts).to_contain_text("Discord has stopped")
    assert faults(gm) == []
