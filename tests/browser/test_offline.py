import re

from playwright.sync_api import expect

from tests.browser.people import Party
from tests.web.furnished import picture

_KEPT = """async () => {
    const opened = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    const files = (await Promise.all(opened.map(cache => cache.keys()))).flat();
    const pages = files.filter(each => each.url.includes("/t/"));
    return Promise.all(pages.map(async each => [each.url, await (await caches.match(each))?.text() ?? ""]));
}"""


def kept(person, until):
    """What the browser holds from a table, by address, once it passes the test."""
    for _ in range(200):
        if until(found := dict(person.page.evaluate(_KEPT))):
            return found
        person.page.wait_for_timeout(100)
    raise AssertionError(list(found))


def holding(words):
    return lambda found: any(words in text for text in found.values())


def test_an_opened_sheet_is_read_with_the_server_stopped_until_signing_out_or_losing_the_seat(browser, own_server):
    server, _ = own_server
    party = Party(browser, server.start().url)
    try:
        gm, ann, bob = party.gm(), party.player("Ann"), party.player("Bob")
        ann.plays("Brann", "Fighter", 2, 11)
        brann = ann.seat.rows()["Brann"]["id"]
        ann.sheet("Brann")
        portrait = {"name": "me.png", "mimeType": "image/png", "buffer": picture().read()}
        ann.drawer.locator("input[type=file]").first.set_input_files(portrait)
        expect(ann.drawer.locator("header img")).to_be_visible()
        ann.seat.do("write_notes", creature=brann, notes="Owes Mab 3 gp")
        own = kept(ann, holding("Owes Mab"))
        assert sorted(re.search(r"/(print|picture)", address)[1] for address in own) == ["picture", "print"]
        bob.sheet("Brann")
        assert not holding("Owes Mab")(kept(bob, holding("Brann")))
        ann.page.evaluate("navigator.serviceWorker.ready.then(() => {})")

        server.stop()
        ann.page.reload()
        expect(ann.page.get_by_role("heading", name="The table is out of reach")).to_be_visible()
        ann.page.get_by_role("link", name=re.compile("Brann.*The Barrow, saved")).click()
        expect(ann.page.locator("#saved")).to_contain_text("A copy, saved")
        expect(ann.page.locator("main")).to_contain_text("Owes Mab 3 gp")
        expect(ann.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        assert ann.page.locator("header img").evaluate("image => image.decode().then(() => image.naturalWidth)")

        ann.page.goto(server.url)
        server.start()
        ann.page.once("dialog", lambda dialog: dialog.accept())
        ann.page.get_by_role("button", name="Sign out").click()
        expect(ann.page.get_by_role("link", name="Run a game")).to_be_visible()
        assert ann.page.evaluate(_KEPT) == []

        gm.seat.do("remove_seat", seat=bob.page.locator("body").get_attribute("data-me"))
        expect(bob.page.get_by_role("heading", name="Nothing here")).to_be_visible()
        kept(bob, lambda found: not found)
    finally:
        party.leave()
        server.stop()
    assert party.complaints == []
