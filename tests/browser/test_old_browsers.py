"""What is done for the sake of other browsers, as far as Chromium can show it."""

from playwright.sync_api import expect

from tests.browser.people import Party


def test_a_browser_that_is_too_old_is_told_so(party):
    def as_safari_15(route):
        css = (
            route.fetch()
            .text()
            .replace("overflow: clip", "overflow:clip")
            .replace("(overflow:clip)", "(overflow:unheard-of)")
        )
        route.fulfill(body=css, content_type="text/css")

    for page in (party.gm().page, party.visit(party.invitation).page):
        notice = page.get_by_text("This browser is too old")
        expect(notice).to_be_hidden()
        page.route("**/css/base*.css", as_safari_15)
        page.reload()
        expect(notice).to_be_in_viewport()
        expect(notice).to_contain_text("Safari 16")


def test_the_theme_follows_the_system_until_one_is_chosen_and_paper_stays_light(party):
    gm = party.gm()
    gm.plays("Hal", "Fighter", 1, hp=5)
    root = gm.page.locator("html")
    expect(root).to_have_css("color-scheme", "light")
    gm.page.emulate_media(color_scheme="dark")
    expect(root).to_have_css("color-scheme", "dark")
    gm.open("seat")
    gm.press("Paper")
    expect(root).to_have_css("color-scheme", "light")
    gm.press("Torchlight")
    gm.page.emulate_media(color_scheme="light")
    gm.page.reload()
    expect(root).to_have_css("color-scheme", "dark")
    gm.page.goto(f"{gm.seat.page.url}print-{gm.seat.rows()['Hal']['id']}")
    expect(gm.page.get_by_role("heading", name="Hal")).to_be_visible()
    expect(root).to_have_css("color-scheme", "light")


def test_any_file_can_be_chosen_as_a_map(party):
    gm = party.gm()
    gm.open("maps")
    assert gm.page.get_by_label("Map file").get_attribute("accept") is None


def test_no_socket_is_tried_until_the_table_answers_again(browser, own_server):
    server, _ = own_server
    with server:
        party, sockets = Party(browser, server.url), []
        gm = party.gm()
        gm.page.on("websocket", lambda socket: sockets.append(socket))
        server.stop(kill=True)
        for _ in range(2):
            gm.page.wait_for_event("requestfailed", lambda request: request.url.endswith("/snapshot"))
        assert sockets == []
        server.start()
        gm.connected()
        assert len(sockets) == 1
        party.leave()


def test_a_page_that_is_being_left_asks_for_nothing_unless_it_stays(party):
    gm = party.gm()
    gm.page.clock.install()
    gm.page.evaluate("""() => {
        const ask = fetch;
        window.fetch = (...given) => ((window.askedAt ??= performance.now()), ask(...given));
        window.leftAt = performance.now();
        for (const name of ["beforeunload", "offline"]) dispatchEvent(new Event(name));
    }""")
    gm.page.clock.run_for(15_000)
    gm.connected()
    assert gm.page.evaluate("askedAt - leftAt") >= 10_000
