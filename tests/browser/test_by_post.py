"""A fight played from orders, by people who are never at the table together."""

import re
from collections import Counter
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.maps import MapHands
from tests.browser.test_areas import Hall, aiming, choose
from tests.browser.test_every_screen import faults


class Visits:
    """Notes who has the table open as each visit ends, and how often each person comes in each round."""

    def __init__(self):
        self.tables, self.names, self.made, self.present = {}, {}, Counter(), []

    @contextmanager
    def first(self, name, person):
        self.tables[person], self.names[person] = person.page.url.partition("#")[0], name
        yield person
        self._leave(person)

    @contextmanager
    def by(self, person):
        person.page.goto(self.tables[person])
        person.connected()
        self.made.update(
            (self.names[person], each) for each in person.status.locator(".round-number").all_inner_texts()
        )
        yield
        self._leave(person)

    def _leave(self, person):
        assert person.fits()
        self.present.append(
            [name for each, name in self.names.items() if each.page.locator("[data-connected]").count()]
        )
        person.page.goto("about:blank")


def orders(person):
    return person.actions.locator("[data-chosen] > .orders")


def order_an_attack(person, foe):
    with person.clicks(2):
        person.point(foe)
        person.press("Order: attack", person.menu)
    expect(orders(person)).to_contain_text(f"attack {foe}", ignore_case=True)


def run_the_round(gm, dice, **faces):
    """The party wins the initiative."""
    with dice.showing(d6=[6, 1], **faces), gm.clicks(1):
        gm.next("Run the round")


def test_three_rounds_with_a_fall_and_a_rescue_take_one_visit_each_a_round(party, dice):
    visits = Visits()
    with visits.first("gm", party.gm()) as gm, dice.showing(d8=8):
        gm.add_foes("Orc", 1)
    with visits.first("ann", party.join("Ann", phone=True)) as ann:
        ann.type_in("Brann", "Fighter", 3, hp=5)
    with visits.first("bob", party.join("Bob")) as bob:
        bob.type_in("Cleo", "Fighter", 3, hp=20)
    with visits.by(gm):
        gm.next("Start the fight")

    with visits.by(ann):
        order_an_attack(ann, "Orc")
    with visits.by(bob):
        order_an_attack(bob, "Orc")
    with visits.by(gm):
        expect(gm.actions.get_by_role("button", name="Brann")).to_contain_text("attack Orc")
        gm.actions.get_by_role("link", name="Give orders").click()
        expect(orders(gm)).to_be_visible()
        order_an_attack(gm, "Brann")
        run_the_round(gm, dice, d20=18, d8=1)
        expect(gm.row("Orc")).to_contain_text("6/8")
        gm.sees("Brann falls, bleeding out")

    with visits.by(ann):
        expect(ann.alerts).to_contain_text("Brann is bleeding out")
        ann.sheet("Brann")
        ann.section("About")
        ann.drawer.get_by_role("link", name="Standing orders").click()
        ann.tick("Keep attacking", ann.drawer)
        ann.sees("Brann's standing orders: keep attacking")
    with visits.by(bob):
        with bob.clicks(1):
            bob.press("Order: First aid", bob.alerts)
        expect(orders(bob)).to_contain_text("Give first aid to Brann")
    with visits.by(gm):
        run_the_round(gm, dice, d20=2)
        gm.sees("Cleo rescues Brann, at 1 HP")

    with visits.by(ann):
        ann.sees("Cleo rescues Brann")
        expect(orders(ann)).to_contain_text("Standing orders: keep attacking")
    with visits.by(bob):
        bob.page.keyboard.press("x")
        bob.page.keyboard.press("Enter")
        expect(orders(bob)).to_contain_text("Attack Orc")
    with visits.by(gm):
        # It takes both their blows.
        run_the_round(gm, dice, d20=18, d8=3)
        expect(gm.alerts).to_contain_text("No foe is left fighting")
        gm.status.get_by_role("link", name="End the fight").click()
        gm.press("End it")
        expect(gm.status).not_to_contain_text("Round")

    assert visits.made == {(name, f"Round {number}"): 1 for name in ("gm", "ann", "bob") for number in (1, 2, 3)}
    assert visits.present == [[name] for name in ("gm", *("ann", "bob", "gm") * 4)]


def test_orders_are_aimed_dragged_and_taken_back_on_a_phones_map(party, dice):
    hall = Hall(party, phone=True)
    gm, ann = hall.gm, hall.ann
    gm.next("Start the fight")
    hands = MapHands(ann, "Mira", start=(1, 1))
    hands.tap_to(2, 1)
    expect(orders(ann)).to_contain_text("Move")
    expect(hands.token("Mira")).to_have_attribute("data-cell", str(hall.cell(1, 1)))
    ann.open("table")
    order_an_attack(ann, "Goblin 3")
    expect(hands.token("Goblin 3")).to_have_attribute("data-named", "")
    ann.fill(orders(ann), If_the_target_falls="hold")
    ann.settled()
    ann.press("Take back: move", orders(ann))
    expect(orders(ann).get_by_role("listitem")).to_have_text([re.compile("Attack Goblin 3")])
    assert ann.seat.view()["orders"][hall.mira]["fallback"] == "hold"
    assert faults(ann) == []

    ann.press("Take back: attack", orders(ann))
    with dice.showing(d6=[6, 1]):
        gm.page.keyboard.press("w")
        expect(gm.alerts).to_contain_text("Mira has no orders")
    with dice.showing(d20=2):
        gm.press("Go on without them", gm.alerts)
    expect(ann.status).to_contain_text("Round 2")

    ann.open("map")
    choose(ann, "Fire Ball")
    hands.tap(10, 1)
    ann.press("Order: cast", aiming(ann))
    expect(orders(ann)).to_contain_text("Cast Fire Ball")
    assert hall.hurt() <= {"Mira"}
    run_the_round(gm, dice, d20=2)
    # The goblins have closed in, and left the lurker to it.
    assert "Ghoul" in hall.hurt()


def test_the_3d6_game_takes_orders_too(party, dice):
    gm, ann = party.gm("three-d6"), party.player("Ann", phone=True)
    ann.press("Roll one for me")
    ann.open("table")
    gm.seat.do("quick_foe", name="Wolf", hp="90", damage="1")
    gm.next("Start the fight")
    order_an_attack(ann, "Wolf")
    with dice.showing(d6=[6, 5, 4]):
        gm.next("Run the round")
    expect(ann.status).to_contain_text("Round 2")
    expect(orders(ann).get_by_role("listitem")).to_have_count(0)
    expect(ann.log.locator(".line.hit, .line.miss")).to_have_count(2)
