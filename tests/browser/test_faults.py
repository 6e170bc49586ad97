"""The page's own scripts, on a bad line and under a change of hands."""

import json
import random
import signal

from playwright.sync_api import expect

from tests.browser.people import Party
from tests.servers import Server

SHOWN = r"""['status', 'roster', 'alerts', 'stage', 'lines']
    .map(id => document.getElementById(id).textContent.replace(/\s+/g, ''))"""


def assert_right_without_a_reload(person):
    person.caught_up()
    assert person.page.evaluate("window.neverReloaded")
    fresh = person.page.context.new_page()
    fresh.goto(person.page.url)
    assert person.page.evaluate(SHOWN) == fresh.evaluate(SHOWN)


def say(person, text):
    person.page.get_by_label("Say or roll").fill(text)
    person.page.get_by_label("Say or roll").press("Enter")


def test_frames_are_dropped_and_reordered_and_an_answer_is_lost(party):
    gm, ann = party.gm(), party.player("Ann")
    ann.plays("Brann", "Fighter", 2, hp=40)
    fates, held, lost_answers = random.Random(3), [], []

    def bad_line(page_side):
        def meddle(text):
            message = json.loads(text)
            if "answer" in message and not lost_answers:
                lost_answers.append(text)
            elif "n" not in message:
                page_side.send(text)
            elif (fate := fates.choice(["drop", "hold", "pass"])) == "hold":
                held.append(text)
            elif fate == "pass":
                page_side.send(text)
                while held:
                    page_side.send(held.pop())

        page_side.connect_to_server().on_message(meddle)

    ann.page.route_web_socket("**/socket", bad_line)
    ann.page.reload()
    ann.connected()
    ann.page.evaluate("window.neverReloaded = true")
    with ann.page.expect_event("console", lambda said: said.text == "answered", timeout=30_000):
        say(ann, "Said once")
        for _ in range(10):
            gm.change_hp("Brann", "-1")
    expect(ann.status).to_contain_text("30/40", timeout=30_000)
    assert_right_without_a_reload(ann)
    assert lost_answers
    assert ann.log.inner_text().count("Said once") == 1


def test_what_was_sent_as_the_server_died_acts_once_when_it_is_back(browser, own_server):
    server, _ = own_server
    with server:
        party = Party(browser, server.url)
        gm, ann = party.gm(), party.player("Ann")
        for person in (gm, ann):
            person.page.evaluate("window.neverReloaded = true")
        server.process.send_signal(signal.SIGSTOP)
        say(ann, "Into the void")
        server.stop(kill=True)
        expect(ann.page.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        for person in (gm, ann):
            expect(person.log).to_contain_text("Into the void", timeout=30_000)
            assert_right_without_a_reload(person)
            assert person.log.inner_text().count("Into the void") == 1
        party.leave()


def test_a_campaign_is_handed_over_deleted_and_brought_back(party):
    gus, ann = party.gm(), party.player("Ann")
    gus.open("campaign")
    gus.unfold("Add a GM").get_by_role("button", name="Hand over").click()
    expect(gus.page.locator("body.player[data-connected]")).to_be_visible()
    expect(ann.page.locator("body.gm[data-connected]")).to_be_visible()
    ann.open("campaign")
    ann.unfold("Delete this campaign").get_by_role("button", name="Delete The Barrow").click()
    expect(gus.page.get_by_role("heading", name="Nothing here")).to_be_visible()
    ann.page.get_by_role("button", name="Bring it back").click()
    ann.sees("Ann is now a GM.")


def test_a_players_first_load_is_at_most_100_kb_and_all_from_this_host(browser, tmp_path):
    with Server(tmp_path, demo=True) as server, browser.new_context() as context:
        page, finished, asked = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("requestfinished", lambda request: finished.append(request))
        page.goto(server.links[1], wait_until="networkidle")
        page.wait_for_selector("body[data-connected]")
        sizes = {each.url: each.sizes()["responseBodySize"] for each in finished if each.resource_type != "image"}
        assert all(url.startswith(f"{server.url}/") for url in asked)
    assert 20_000 < sum(sizes.values()) <= 100_000, sizes


def test_the_page_connects_when_the_socket_extension_comes_late(party):
    gm, held = party.gm(), []
    gm.page.route("**/hx-ws*", lambda route: held.append(route))
    sockets = []
    gm.page.on("websocket", lambda socket: sockets.append(socket))
    gm.page.reload(wait_until="commit")
    gm.page.wait_for_function("() => window.htmx")
    gm.page.wait_for_timeout(200)
    held[0].continue_()
    gm.connected()
    assert len(sockets) == 1
