"""Aiming areas on the map, and the GM's selection of several tokens."""

import msgspec
import pytest
from playwright.sync_api import expect

from rules.grid.cells import ROW
from tests.browser.maps import MapHands
from tests.rules.dungeon import plan_of

HALL = " ".join(["#" * 14] * 3 + ["#" * 6 + "..." + "#" * 5] + ["#" * 14] * 3)


class Hall:
    """Mira stands at its west end, and three goblins and a hidden ghoul in the east."""

    def __init__(self, party, phone=False):
        self.gm, self.ann = gm, ann = party.gm(), party.player("Ann", phone=phone)
        ann.plays("Mira", "Magic-User", 9, 30)
        self.mira = ann.seat.rows()["Mira"]["id"]
        gm.seat.do(
            "prepare_spells", creature=self.mira, spells=["m_web", "m_fire_ball", "m_wall_of_stone"], overrule=True
        )
        gm.seat.do("import_map", name="Hall", plan=msgspec.to_builtins(plan_of(HALL)))
        sheet = gm.seat.view()["map"]["sheet"]
        self.origin = sheet["origin"]
        gm.seat.do("edit_map", lit=True)
        gm.seat.do("show_map", map=sheet["id"])
        gm.seat.do("place_tokens", at=self.cell(1, 1))
        gm.seat.do("add_foe", name="Goblin", ac=7, hp="90", count="3")
        gm.seat.do("add_foe", name="Ghoul", ac=7, hp="90", hidden=True)
        for name, square in {"Goblin 1": (9, 1), "Goblin 2": (10, 2), "Goblin 3": (4, 2), "Ghoul": (11, 0)}.items():
            self.put(name, *square)

    def cell(self, across, down):
        return self.origin + down * ROW + across

    def put(self, name, across, down):
        self.gm.seat.do("place_tokens", creatures=[self.gm.seat.rows()[name]["id"]], at=self.cell(across, down))

    def hurt(self):
        return {name for name, row in self.gm.seat.rows().items() if row["hp"] < row["max_hp"]}


def slot(person, name):
    return person.page.locator("#actions .action-bar[data-chosen] .slot", has_text=name)


def aiming(person):
    return person.page.locator("#actions .aim[data-chosen]")


def choose(person, name):
    slot(person, name).click()
    expect(person.page.locator("#map-view")).to_have_attribute("data-outlining", "")


@pytest.mark.parametrize("phone", [True, False])
def test_a_spell_at_an_area_takes_three_clicks(party, phone):
    hall = Hall(party, phone)
    ann, hands = hall.ann, MapHands(hall.ann, "Mira", start=(1, 1))
    ann.page.get_by_label("See all of it").click()
    hands.name = None
    with ann.clicks(3):
        choose(ann, "Fire Ball")
        hands.tap(10, 1)
        expect(aiming(ann)).to_contain_text("Catches Goblin 1 and Goblin 2.")
        ann.press("Cast", aiming(ann))
    assert hall.hurt() == {"Goblin 1", "Goblin 2", "Ghoul"}
    assert "Ghoul" not in ann.page.content()


def test_the_keyboard_lays_a_web_that_stays(party):
    hall = Hall(party)
    ann, keys = hall.ann, hall.ann.page.keyboard
    ann.caught_up()
    slot(ann, "Web").press("Enter")
    expect(ann.page.locator(f"#token-{hall.mira}")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight"):
        keys.press(key)
    expect(aiming(ann)).to_contain_text("Too far: 15 ft of 10 ft.")
    for key in ("ArrowLeft", "Enter", "Enter"):
        keys.press(key)
    expect(ann.page.get_by_role("img", name="Web")).to_be_visible()
    expect(ann.page.locator("[data-area]")).to_have_count(1)
    hall.put("Goblin 3", 3, 1)
    expect(ann.row("Goblin 3")).to_contain_text("Entangled")


def test_the_gm_boxes_monsters_in_and_moves_them_together(party):
    hall = Hall(party)
    gm, hands = hall.gm, MapHands(hall.gm)
    gm.caught_up()
    gm.page.get_by_label("See all of it").click()
    hands.box((8, 0.6), (11, 2.4))
    hands.stroke((9, 1), (10, 4))
    for name, square in {"Goblin 1": (10, 4), "Goblin 2": (11, 5), "Goblin 3": (4, 2), "Ghoul": (11, 0)}.items():
        expect(hands.token(name)).to_have_attribute("data-cell", str(hall.cell(*square)))


def test_a_wand_and_a_scroll_are_aimed_like_a_spell(party):
    hall = Hall(party, phone=True)
    gm, ann, hands = hall.gm, hall.ann, MapHands(hall.ann, "Mira", start=(1, 1))
    gm.seat.do("add_item", holder=hall.mira, name="Wand of fire balls: 7 charges\nScroll")
    scroll = gm.seat.view()["sheets"][hall.mira]["pack"]["items"][-1]["id"]
    gm.seat.do("inscribe", holder=hall.mira, item=scroll, spell="m_lightning_bolt")
    gm.seat.do("decipher", creature=hall.mira, holder=hall.mira, item=scroll, overrule=True)
    ann.page.get_by_label("See all of it").click()
    hands.name = None
    for name, spot, verb, hurt in (
        ("Wand of fire balls", (10, 1), "Use", {"Goblin 1", "Goblin 2", "Ghoul"}),
        ("Lightning Bolt", (4, 2), "Cast", {"Goblin 1", "Goblin 2", "Ghoul", "Goblin 3"}),
    ):
        ann.caught_up()
        choose(ann, name)
        hands.tap(*spot)
        expect(aiming(ann)).to_contain_text("Catches Goblin")
        ann.press(verb, aiming(ann))
        assert hall.hurt() == hurt
