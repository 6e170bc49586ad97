"""The stage keeps its share of the window, and the columns around it fold."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import Party
from tests.server.client import Seat
from tests.servers import Server

LEAST_SHARE = 0.4
# Only what can be seen and touched counts, so it is sampled, evenly, for whatever floats over it.
_MAP_SHARE = """() => {
    const SAMPLES = 987, view = document.getElementById('map-view'), box = view.getBoundingClientRect();
    let seen = 0;
    for (let n = 0.5; n < SAMPLES; n++) {
        const top = document.elementFromPoint(box.x + box.width * (n * 0.618034 % 1), box.y + box.height * n / SAMPLES);
        seen += view.contains(top) && !top.closest('.zoom');
    }
    return seen / SAMPLES * box.width * box.height / innerWidth / innerHeight;
}"""
_LISTEN = "document.addEventListener('table:pointed', ({ detail }) => { window.pointed = detail.ids })"


@pytest.fixture
def demo(browser, own_server):
    """In mid-fight on a map, with someone bleeding out."""
    unstarted, _ = own_server
    with Server(unstarted.data, demo=True, env=unstarted.env) as server:
        party, seat = Party(browser, server.url), Seat.from_link(server.links[0])
        yield party, seat, server.links
        party.leave()
        seat.close()
        assert party.complaints == []


def arrive(party, link, **how):
    person = party.visit(link, **how)
    person.connected()
    return person


def map_share(person):
    person.caught_up()
    return person.page.evaluate(_MAP_SHARE)


def test_the_map_keeps_two_fifths_of_every_window_through_alerts_and_fights(demo):
    party, seat, links = demo
    people = {
        "GM": arrive(party, links[0]),
        "laptop": arrive(party, links[3]),
        "phone": arrive(party, links[1], phone=True),
        "GM's phone": arrive(party, links[0], phone=True),
    }
    gm, boxes = people["GM"], {name: each.page.locator("#map-view").bounding_box() for name, each in people.items()}
    everyone = [row["id"] for row in seat.view()["sides"][0]["rows"]]

    def holds(moment):
        shares = {name: map_share(each) for name, each in people.items()}
        assert min(shares.values()) >= LEAST_SHARE, (moment, shares)
        for name, each in people.items():
            assert each.page.locator("#map-view").bounding_box()["height"] == boxes[name]["height"], (moment, name)
            assert each.fits(), (moment, name)

    expect(gm.alerts).to_contain_text("Pell is bleeding out")
    holds("on arrival")

    seat.do("threaten", creatures=everyone, save="breath", damage="1")
    for monster in ("orc", "skeleton", "zombie", "ogre"):
        seat.do("add_monsters", monster=monster, count="2")
    expect(gm.alerts.locator(".alert").nth(3)).to_be_attached()
    holds("with saves owed, and six kinds of monster")

    for each in people.values():
        each.page.locator("#roster .row").last.scroll_into_view_if_needed()
    holds("scrolled to the roster's end")

    for size in ((1024, 768), (768, 1024)):
        gm.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert map_share(gm) >= LEAST_SHARE, size
    gm.page.set_viewport_size({"width": 1366, "height": 768})

    while seat.view().get("alerts"):
        seat.do("undo", step=seat.scene()["last_step"]["handle"])
    holds("on the monsters' turn")
    seat.do("end_fight", token=seat.view()["fight"]["token"], overrule=True)
    holds("after the fight")


def test_columns_fold_for_the_map_and_for_prep(demo):
    party, _, links = demo
    gm = arrive(party, links[0])
    roster, say = gm.page.locator("#roster"), gm.page.get_by_label("Say or roll")
    gm.press("The roster")
    gm.page.keyboard.press("]")
    gm.page.reload()
    gm.connected()
    assert map_share(gm) > 0.6
    expect(gm.alerts.get_by_text("Pell is bleeding out")).to_be_in_viewport()
    expect(say).not_to_be_in_viewport()
    gm.page.keyboard.press("/")
    expect(say).to_be_in_viewport()

    for key in ("Escape", "[", "]"):
        gm.page.keyboard.press(key)
    gm.open("places")
    expect(roster).to_be_hidden()
    assert gm.drawer.bounding_box()["width"] > 0.9 * 1366
    expect(gm.alerts.get_by_text("Pell is bleeding out")).to_be_in_viewport()
    gm.open("table")
    expect(roster).to_be_visible()
    expect(say).to_be_in_viewport()


def test_the_tour_keeps_its_place_and_can_be_closed_and_begun_again(demo):
    party, _, links = demo
    gm = arrive(party, links[0])
    tour = gm.page.locator("#tour")
    expect(gm.alerts.locator("[data-ringed]")).to_have_text("Rescue with…")
    gm.press("Next", tour)
    gm.page.reload()
    expect(tour.get_by_role("heading")).to_have_text("Point to attack")
    gm.press("Close the tour")
    expect(tour).to_be_hidden()
    gm.open("more")
    gm.drawer.get_by_role("link", name="The tour").click()
    expect(tour.get_by_role("heading")).to_have_text("Save a friend")


def test_with_no_map_six_kinds_of_monster_face_the_party(demo):
    party, seat, links = demo
    gm, ann = arrive(party, links[0]), arrive(party, links[1], phone=True)
    seat.do("show_map")
    for monster in ("orc", "skeleton", "zombie", "ogre"):
        seat.do("add_monsters", monster=monster, count="2")
    for person, foes in ((gm, 13), (ann, 12)):
        cards = person.page.locator(".combatant")
        expect(cards).to_have_count(4 + foes)
        for card in cards.all():
            expect(card).to_be_in_viewport(ratio=0.99)
        tops = [card.bounding_box()["y"] for card in cards.all()]
        assert max(tops[:foes]) < min(tops[foes:])
    assert "hound" not in ann.page.content()

    ids = {name: row["id"] for name, row in seat.rows().items()}
    gm.page.evaluate(_LISTEN)
    gm.page.locator(f"#combatant-{ids['Ogre 2']}").click()
    assert gm.page.evaluate("window.pointed") == [ids["Ogre 2"]]
    gm.page.keyboard.press("Escape")
    gm.page.get_by_role("button", name="Point at Garrick").press("Enter")
    assert gm.page.evaluate("window.pointed") == [ids["Garrick"]]
