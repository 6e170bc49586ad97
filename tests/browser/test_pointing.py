"""Acting by pointing: the forecast, the creature's menu, and several monsters at once."""

import re

from playwright.sync_api import expect


def test_a_player_sees_the_modifiers_and_casts_a_declared_spell_by_pointing(party, dice):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 1, hp=9, score=16)
    ann.plays("Mira", "Magic-User", 1, hp=4)
    gm.seat.do("prepare_spells", creature=ann.seat.rows()["Mira"]["id"], spells=["m_sleep"], overrule=True)
    gm.add_foes("Goblin", 3)
    gm.next("Start the fight")
    ann.press("Mira", ann.actions)
    ann.press("Cast Sleep")
    gm.next("Roll initiative", faces="6 1")

    with ann.clicks(2), dice.showing(d20=2):
        ann.point("Goblin 2")
        expect(ann.menu).to_contain_text(re.compile(r"Attack\s+Sword.*\+2 STR.*1d8\+2", re.S))
        expect(ann.menu).not_to_contain_text("hits on")
        ann.press("Attack", ann.menu)
    ann.sees("Brann misses Goblin 2")
    expect(ann.menu).to_be_hidden()

    with ann.clicks(3), dice.showing(d8=8):
        ann.point("Goblin 1")
        ann.point("Goblin 3")
        ann.press("Cast on 2", ann.actions)
    gm.sees("Mira casts Sleep on Goblin 1 and Goblin 3")
    assert ann.fits()


def test_the_gm_attacks_with_one_monster_and_then_with_two_kinds_together(party, dice):
    gm = party.gm()
    gm.plays("Hal", "Fighter", 5, hp=40)
    gm.plays("Ida", "Fighter", 5, hp=40)
    gm.add_foes("Goblin", 3)
    gm.add_foes("Ogre", 1)
    gm.next("Start the fight")
    gm.next("Roll initiative", faces="1 6")
    with gm.clicks(3), dice.showing(d20=2):
        gm.point("Goblin 2")
        gm.attack("Ida")
    gm.sees("Goblin 2 misses Ida")

    ids = [gm.seat.rows()[name]["id"] for name in ("Goblin 1", "Goblin 2", "Ogre")]
    gm.page.evaluate("ids => document.dispatchEvent(new CustomEvent('table:pointed', { detail: { ids } }))", ids)
    with dice.showing(d20=2):
        gm.attack("Hal")
    expect(gm.log).to_contain_text(re.compile("Goblin 1 misses Hal.*Ogre misses Hal", re.S))
    expect(gm.log).not_to_contain_text("Goblin 3 misses")

    gm.press("Modifiers", gm.actions)
    gm.fill(gm.actions, Ground="Attacker is higher")
    gm.change_hp("Ida", "-1")
    expect(gm.actions.locator(".forecast:visible")).to_contain_text("+1 high ground")
