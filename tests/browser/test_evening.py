"""One whole evening, from an empty server to a restart, in as few clicks as we promise.

The shorter evenings under mortal-wounds and three-d6 are in test_whole_fights.py and test_three_d6.py.
"""

import json
import re

from playwright.sync_api import expect

from tests.browser.maps import MapHands
from tests.browser.people import Party
from tests.browser.test_map import bring

# In Watabou's form: ten rooms in a row, with a door before each.
TEN_ROOMS = {
    "title": "The Long Barrow",
    "rects": [
        rect
        for x in range(0, 40, 4)
        for rect in ({"x": x, "y": 0, "w": 1, "h": 1}, {"x": x + 1, "y": -1, "w": 3, "h": 3})
    ],
    "doors": [{"x": x, "y": 0, "dir": {"x": 1, "y": 0}, "type": 1 if x else 3} for x in range(0, 40, 4)],
    "notes": [{"text": f"Tomb of king {n}", "ref": str(n), "pos": {"x": 4 * n - 1.5, "y": 0.5}} for n in range(1, 11)],
}


def prepare(gm):
    gm.press("roll a d20")
    expect(gm.log.locator(".result")).to_have_count(1)
    bring(gm, "barrow.json", json.dumps(TEN_ROOMS).encode())
    expect(gm.page.get_by_role("button", name="Show the players")).to_be_visible()
    gm.page.get_by_role("link", name="Prep").click()
    gm.fill(gm.unfold("Wandering monsters"), Every_second_turn="Never")
    gm.sees("Wanderers come on 0 in 6")
    gm.drawer.get_by_role("link", name="The Long Barrow").click()
    expect(gm.drawer.get_by_role("link", name="Tomb of king")).to_have_count(10)
    gm.drawer.locator("li", has_text="Tomb of king 2").get_by_role("link").click()
    gm.fill(gm.drawer, Read_aloud="Something giggles.", Loot="5000 gp\nStained notebook")
    gm.press("Save the place")
    gm.fill(gm.drawer, Monster="Goblin", How_many=6)
    gm.press("Put them here")
    gm.open("table")


def gather(party, gm):
    ann, bob, cat = party.join("Ann"), party.join("Bob", phone=True), party.join("Cat")
    # With opening the link, that is two.
    assert bob.clicked() == 1
    with cat.clicks(1):
        cat.press("Roll one for me")
    cat.page.goto("about:blank")
    ann.type_in("Mira", "Magic-User", 1, hp=50)
    bob.type_in("Brann", "Fighter", 2, hp=9)
    gm.open("people")
    gm.press("Bench", gm.drawer.locator("li", has_text="Cat"))
    expect(ann.page.locator("#roster")).to_contain_text("sitting out")
    gm.open("table")
    return ann, bob


def crawl(gm, ann, bob):
    gm.press("Enter the dungeon")
    bob.press("Light Brann's torch")
    gm.open("map")
    gm.press("Show the players")
    gm.open("table")
    phone = MapHands(bob, "Brann")
    assert "Tomb of" not in bob.page.content()
    with gm.clicks(1):
        gm.next("Next turn")
    expect(ann.status).to_contain_text("Torch, 5 turns")
    assert phone.doors() == ["door"]
    bob.open("table")

    gm.fill(gm.stage, Or_name_one="The barred door")
    gm.press("Go there", gm.stage)
    for _ in range(3):
        ann.press("Listen", ann.stage)
        gm.press("Release the result")
    # The third try takes an hour, and the torch does not last.
    expect(bob.status).to_contain_text("No light")
    bob.press("Light Brann's torch")
    gm.press("Carry on searching")
    expect(ann.log.get_by_text("Nothing is heard")).to_have_count(3)
    gm.press("Rest 1 turn", gm.alerts)


def first_fight(gm, ann, bob, dice):
    gm.open("places")
    gm.drawer.get_by_role("link", name="The Long Barrow").click()
    gm.press("Go to", gm.drawer.locator("li", has_text="Tomb of king 2"))
    bob.sees("Something giggles.")
    gm.press("Bring on")
    gm.add_foes("Medium", 1, hidden=True)
    gm.next("Start the fight")
    gm.next("Roll initiative", faces="1 6")
    with gm.clicks(2), dice.showing(d20=[19, 2], d6=1):
        gm.attack("Mira")
    expect(gm.log).to_contain_text(re.compile("Goblin 1 hits Mira.*Goblin 6 misses Mira", re.S))
    expect(ann.status).to_contain_text("Mira 47/50")
    with gm.clicks(1):
        gm.next("Undo")
    expect(ann.status).to_contain_text("Mira 50/50")

    # The wrong character is hit, on real dice, and the blow is taken back.
    for number in range(3, 7):
        gm.change_hp(f"Goblin {number}", "=0")
    gm.actions.get_by_label("Goblin 2").first.uncheck()
    gm.attack("Mira", faces="19 5")
    expect(ann.status).to_contain_text("Mira 45/50")
    gm.log.locator(".line.hit").last.hover()
    gm.log.get_by_role("link", name="Retarget").last.click()
    gm.press("Brann", gm.drawer)
    expect(ann.status).to_contain_text("Mira 50/50")
    expect(bob.status).to_contain_text("Brann 4/9")

    gm.sheet("Medium")
    gm.fill(gm.drawer, Spell="Magic Missile")
    gm.tick("Mira", gm.drawer)
    with dice.showing(d6=3):
        gm.press("Cast", gm.drawer)
    expect(ann.status).to_contain_text("Mira 46/50")
    # A shot's range can be medium too.
    assert not re.search('(?<!value="0">)(?<!value="0" selected="">)Medium', ann.page.content() + bob.page.content())

    gm.next("End turn")
    expect(bob.page).to_have_title(re.compile("^● Your turn"))
    with bob.clicks(2), dice.showing(d20=2):
        bob.attack("Goblin 2")
    ann.sees("Brann misses Goblin 2")
    gm.change_hp("Brann", "=0")
    expect(ann.page).to_have_title(re.compile("Brann is bleeding out"))
    with ann.clicks(1):
        ann.press("First aid", faces="3")
    expect(bob.status).to_contain_text("Brann 1/9")
    for name in ("Goblin 1", "Goblin 2", "Medium"):
        gm.change_hp(name, "=0")
    with gm.clicks(2):
        gm.status.get_by_role("link", name="End the fight").click()
        gm.press("End it")
    gm.press("Hand over the loot")


def second_fight(gm, ann, bob, dice):
    gm.change_hp("Brann", "=2")
    gm.add_foes("Pit Viper", 1)
    gm.next("Start the fight")
    # A viper strikes first, whatever the dice say.
    gm.next("Roll initiative", faces="6 1")
    gm.attack("Brann", faces="19 1")
    bob.sees("Brann is poisoned.")
    gm.next("End turn")
    ann.attack("Pit Viper", faces="2")

    bob.page.evaluate("window.neverReloaded = true")
    bob.page.context.set_offline(True)
    expect(bob.page.get_by_text("Reconnecting")).to_be_visible()
    gm.next("End turn")
    gm.next("Roll initiative", faces="6 1")
    gm.next("End turn")
    with ann.clicks(1), dice.showing(d20=2):
        ann.press("Attack", ann.stage)
    expect(gm.log.get_by_text("Mira misses Pit Viper")).to_have_count(2)
    gm.change_hp("Pit Viper", "=0")
    bob.page.context.set_offline(False)
    expect(bob.status).to_contain_text("Round 2")
    assert bob.page.evaluate("window.neverReloaded")

    # Nobody can help, and every save fails.
    gm.press("Play on")
    with dice.showing(d4=4):
        bob.press("Roll Brann's save", faces="1")
    expect(bob.status).to_contain_text("Brann −7/9")
    gm.next("End round")
    bob.press("Roll Brann's save", faces="1")
    gm.press("Confirm the death")
    bob.fill(bob.alerts, Last_words="It was only a little one.")
    bob.press("Speak")
    bob.press("Roll one for me")
    bob.press("Lay to rest")
    gm.page.get_by_role("link", name="End the fight").first.click()
    gm.press("End it")


def camp(gm, ann, bob):
    gm.open("party")
    gm.unfold("Stained notebook").get_by_role("link", name="The truth").click()
    gm.fill(gm.drawer.locator("#inscribe"), Spell="Cure Light Wounds")
    gm.press("Add its potion's recipe")
    gm.open("table")
    gm.press("Back to camp")
    gm.press("Divide the coin")
    gm.press("Pay it")
    gm.press("Sleep until dawn")
    ann.open("camp")
    ann.press("Take level 2")
    ann.open("party")
    ann.press("Mira reads its spells", ann.unfold("Stained notebook"))
    ann.sheet("Mira", "shop")
    ann.press("Portable laboratory")
    ann.open("camp")
    ann.fill(ann.drawer.locator("#plan"), Work="Brew a potion of", Spell="Cure Light Wounds: 7 days, 500 gp")
    ann.press("Plan it")
    ann.press("Begin")
    gm.fill(gm.drawer, Days=14)
    gm.press("Pass the days")
    ann.sheet("Mira")
    expect(ann.drawer.locator(".items")).to_contain_text("Potion of Cure Light Wounds", ignore_case=True)

    bob.open("recap")
    bob.drawer.get_by_role("button", name="Copy").tap()
    expect(bob.drawer.get_by_role("button", name="Copied")).to_be_visible()
    expect(bob.drawer.locator("#recap")).to_have_value(
        re.compile("Brann is dead.*little one.*Mira reaches level 2", re.S)
    )
    assert bob.fits()


def test_a_whole_evening(browser, own_server):
    server, dice = own_server
    with server:
        party = Party(browser, server.url)
        gm = party.sign_up()
        prepare(gm)
        ann, bob = gather(party, gm)
        crawl(gm, ann, bob)
        first_fight(gm, ann, bob, dice)
        second_fight(gm, ann, bob, dice)
        camp(gm, ann, bob)
        assert server.errors == ""

        server.stop()
        expect(bob.page.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        for person in (gm, bob):
            expect(person.page.get_by_text("Reconnecting")).to_be_hidden(timeout=30_000)
        gm.open("table")
        gm.press("Enter the dungeon")
        expect(bob.status).to_contain_text("No light")
        party.leave()
        assert (party.complaints, server.errors) == ([], "")


def test_a_fight_by_keyboard_alone_with_a_chime(party, dice):
    gm, ann = party.gm(), party.player("Ann")
    ann.plays("Brann", "Fighter", 9, hp=90)
    ann.open("seat")
    ann.page.evaluate(
        "window.notes = 0; const start = OscillatorNode.prototype.start;"
        "OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at) }; null"
    )
    ann.tick("Chime", ann.drawer)

    def keys(person, *pressed):
        for key in pressed:
            person.caught_up()
            person.page.keyboard.press(key)
            person.settled()

    with gm.clicks(0), ann.clicks(0):
        keys(ann, "t", "?")
        expect(ann.page.get_by_role("dialog")).to_contain_text("Attack")
        keys(ann, "Escape")
        keys(gm, "f")
        expect(gm.page.get_by_label("Search the bestiary")).to_be_focused()
        gm.page.keyboard.type("ogre")
        expect(gm.drawer.locator("#muster li").first).to_contain_text("Ogre")
        keys(gm, "Tab", "2", "Enter")
        expect(gm.stage).to_be_visible()
        keys(gm, "n")
        with dice.showing(d6=[6, 1]):
            keys(gm, "n")
        with dice.showing(d20=15, d8=1):
            keys(ann, "x", "ArrowRight", "Enter")
        ann.sees("Brann hits Ogre 2 for 1")
        keys(gm, "n")
        with dice.showing(d20=[19, 2], d10=4):
            keys(gm, "x", "Enter")
        expect(ann.log).to_contain_text(re.compile("Ogre 1 hits Brann for 4.*Ogre 2 misses Brann", re.S))
        keys(gm, "n")
        assert ann.page.evaluate("window.notes") == 4, "two on turning it on, and two for the turn"

        keys(gm, "e")
        gm.drawer.get_by_label("Brann").first.focus()
        keys(gm, "Space", "Enter")
        with dice.showing(d20=19):
            keys(ann, "y", "Enter")
        ann.sees("Brann saves")
        for name in ("Ogre 1", "Ogre 2"):
            gm.change_hp(name, "=0")
        keys(gm, "n")
        expect(gm.drawer.get_by_role("button", name="End it")).to_be_focused()
        keys(gm, "Enter")
        expect(ann.status).not_to_contain_text("Round")
