"""Every screen passes axe in both themes, and fits a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from rules.options import WHOLE_EXPEDITION
from tests.browser.people import Party
from tests.readers import texts
from tests.saves.campaign import furnish
from tests.server.client import Host, Seat
from tests.servers import Server
from vtt.screen.drawers.registry import DRAWERS
from vtt.urls import urlpatterns  # noqa: F401 (its views register the drawers)

_AXE = """async ([only, exclude]) => {
    for (const each of document.querySelectorAll('details')) each.open = true;
    const { violations } = await axe.run({ exclude }, { resultTypes: ['violations'], iframes: false, ...only });
    return violations.filter(each => ['serious', 'critical'].includes(each.impact))
        .map(each => `${each.id}: ${each.nodes.map(node => node.target).slice(0, 3)}`);
}"""
# This rule is slow, and what it finds is never serious.
_ALL_RULES = {"rules": {"region": {"enabled": False}}}
_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
# They are the same beside every drawer, so they are checked only where no drawer is open.
_BESIDE_A_DRAWER = ["#status", "#roster", "#alerts", ".talk"]
_CELLAR = {"key": "1", "name": "Cellar", "aloud": "Damp.", "notes": "Roll 1d6.", "loot": "9 gp", "traps": "A pit"}
FOR_ALL = "table talk map more seat book rules settings camp party record recap new handouts speak graveyard find"
FOR_ALL += " notices orders"
# These have little to show in a fight, so they are toured after it, with their switches on.
OF_THE_EXPEDITION = ["travel", "haul", "town", "hirelings", "calendar", "home"]
FOR_THE_GM = "foes effects end people places maps regions encounters library paste campaign homebrew watch import"
FOR_THE_GM += " waiting"


def faults(person, exclude=()):
    """A theme changes nothing but colours."""
    page, found = person.page, []
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for theme, only in (("light", _ALL_RULES), ("dark", _COLOURS)):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme} {each}" for each in page.evaluate(_AXE, [only, list(exclude)])]
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    found += ["it scrolls sideways"] * (not person.fits())
    page.set_viewport_size(size)
    return found


def a_trap(gm, place):
    gm.do("add_feature", place=place, kind="traps", text="A needle in the chest: save vs poison or die")
    return next(each for each in gm.view()["crawl"]["places"] if each["id"] == place)["features"][-1]["id"]


def a_post(gm):
    gm.do("post", text="A knock. [[1d6]]", npc="Narrator")
    post = gm.whole_log()[-1]["id"]
    gm.do("edit_post", entry=post, text="# The door\n\nTwo [knocks](https://example.org). [[1d6]]")
    return f"post/{post}"


def a_journal(gm):
    line = gm.do("save_journal_page", title="The mule", kind="quest", text="A red one. Ask [[Old Tom]].")["log"][0]
    page = line["about"]
    for colour in ("grey", "brown"):
        gm.do("save_journal_page", page=page, version=1, text=f"A {colour} one. Ask [[Old Tom]].")
    versions = [f"journal-edit/{page}.1", f"journal-past/{page}"]
    return ["journal", "journal-new", f"journal/{page}", *versions, f"journal-add/{line['id']}"]


def a_region(gm):
    gm.do("generate_region")
    return "region?hex=0303"


def screens_of(gm):
    """A player's screens, and then the GM's."""
    gm.do("keep_adventure", name="The Mill", notes="The miller lies.", rooms=[_CELLAR])
    view = gm.view()
    hero, foe, bx = view["sides"][0]["rows"][1]["id"], view["sides"][1]["rows"][0]["id"], "THAC0" in str(view)
    (encounter,), attack = view["encounters"], next(line for line in gm.whole_log() if line.get("retargetable"))
    own = [f"{name}/{hero}" for name in ("sheet", "edit", "shop", "history", *["points"] * (not bx))]
    sections = [f"sheet/{hero}?section={name}" for name in ("gear", "magic", "notes", "about")]
    return [*FOR_ALL.split(), *own, *sections, "write", a_post(gm)], [
        f"act/{hero}",
        f"order/{hero}",
        "about",
        *FOR_ALL.split(),
        *FOR_THE_GM.split(),
        "discord",
        *own[:3],
        sections[0],
        *(f"{name}/{foe}" for name in ("sheet", "edit", "powers")),
        *(f"{name}/{encounter}" for name in ("encounter", "rehearsal")),
        *(f"library/{entry}" for entry in view["library"]["entries"]),
        *(f"homebrew/{kind}" for kind in ("class", "weapon", "spell") if bx),
        "library/new.monster",
        "conditions/new~weary",
        *["library/new.monster~troll", "homebrew/spell~m_sleep", "library/new.item~wand_of_cold"] * bx,
        f"places/{view['crawl']['places'][0]['id']}",
        *(f"adventure/{key}" for key in list(view["crawl"]["adventures"])[:1]),
        *a_journal(gm),
        a_region(gm),
        "write",
        f"doors/{view['crawl']['places'][0]['id']}",
        f"trap/{a_trap(gm, view['crawl']['places'][0]['id'])}",
        f"item/{hero}.{view['sheets'][hero]['pack']['items'][0]['id']}",
        f"retarget/{attack['id']}",
        f"remove/{next(each['seat'] for each in gm.scene()['people'] if not each.get('gm'))}",
    ]


def tour(person, screens):
    found = {}
    for screen in screens:
        if screen == "find":
            person.open("table")
            person.page.keyboard.press("Control+k")
            person.page.keyboard.type("s")
            person.page.locator("#find [data-words=s]").wait_for()
            found[screen] = faults(person)
            person.page.keyboard.press("Escape")
            continue
        if screen == "about":
            person.log.locator(".term:visible").last.click()
            person.page.locator("#reading").wait_for()
            found[screen] = faults(person)
            person.page.keyboard.press("Escape")
            continue
        if screen.startswith(("act/", "order/")):
            person.connected()
            person.page.evaluate("screen => { location.hash = screen }", screen)
            person.actions.locator(f"[data-chosen][data-for='{screen.partition('/')[2]}']").wait_for()
            found[screen] = faults(person)
            # The check unfolds the drawing tools, which take the bar's place.
            person.stage.locator("details").evaluate_all("all => all.forEach(each => each.open = false)")
            continue
        person.open(screen)
        assert "no longer here" not in person.drawer.text_content(), screen
        if screen == "paste":
            takes_monsters = "Stat blocks" in person.drawer.text_content()
            person.page.keyboard.insert_text(texts.KEYED_ROOM if takes_monsters else texts.WEATHER)
            person.drawer.get_by_role("button", name="Save").first.wait_for()
        if screen.startswith("rehearsal"):
            person.drawer.locator(".risks").wait_for(timeout=60_000)
            person.page.evaluate("document.querySelector('[data-stop]').click()")
        found[screen] = faults(person, _BESIDE_A_DRAWER if person.drawer.get_attribute("data-showing") else ())
    return {screen: each for screen, each in found.items() if each}


@pytest.mark.parametrize("game", ["bx", "three-d6"])
def test_at_the_table(party, server, game):
    with Host(server.url, f"Host of {game}") as host:
        gm, robin = furnish(host, game)
        players, gms = screens_of(gm)
        toured = {re.split("[/?]", screen)[0] for screen in players + gms + OF_THE_EXPEDITION}
        assert toured >= {name for name, its_game in DRAWERS if its_game in ("", game)}
        write, phone = (party.visit(f"{server.url}/s/{seat.token}/", phone=seat is robin) for seat in (gm, robin))
        assert (tour(write, gms), tour(phone, players)) == ({}, {})

        while gm.view().get("alerts"):
            gm.do("undo", step=gm.scene()["last_step"]["handle"])
        gm.do("end_fight", token=gm.view()["fight"]["token"], overrule=True)
        gm.do("take_turn", token=gm.view()["clock"]["token"], to=gm.view()["crawl"]["places"][0]["id"], overrule=True)
        for person in (write, phone):
            person.caught_up()
            assert tour(person, ["table", "camp"]) == {}
        write.page.keyboard.press("?")
        assert faults(write) == []
        write.page.keyboard.press("Escape")

        gm.do("set_options", options=WHOLE_EXPEDITION)
        gm.do("set_depth", depth=0, overrule=True)
        gm.do("visit_settlement", name="Harrow")
        for person in (write, phone):
            person.caught_up()
            assert tour(person, OF_THE_EXPEDITION) == {}


def test_around_the_table(browser, tmp_path):
    with Server(tmp_path, demo=True) as server:
        party, demo = Party(browser, server.url), Seat.from_link(server.links[0])
        stranger, gm = party.visit(server.url), party.gm()
        found = {"an empty table": faults(gm)}
        for person, paths in (
            (stranger, ["/", "/signup/", "/login/", "/offline/", f"/join/{demo.scene()['invite']}/", "/nowhere/"]),
            (stranger, [f"/s/{demo.token}/#map", f"/t/{demo.id}/print-{demo.rows()['Ysolt']['id']}"]),
            (gm, ["/", "/new/", "/import/", "/host/", "/password/"]),
        ):
            for path in paths:
                person.page.goto(server.url + path)
                found[f"{path} {len(found)}"] = faults(person)
        party.leave()
        demo.close()
    assert {path: each for path, each in found.items() if each} == {}
