"""A band's real dice, typed straight through; then one of its lines undone and redone."""

from playwright.sync_api import expect


def test_five_goblins_roll_real_dice_and_one_hit_is_undone_and_redone(party, dice):
    gm = party.gm()
    gm.type_in("Hal", "Fighter", 5, 30)
    gm.add_foes("Goblin", 5)
    gm.next("Start the fight")
    gm.next("Roll initiative", faces="1 6")

    gm.page.get_by_label("Real dice").first.check()
    gm.stage.get_by_role("button", name="Attack").first.click()
    expect(gm.page.get_by_label("Goblin 1: attack, d20")).to_be_focused()
    gm.page.keyboard.type("2 3 18 17 19 1 1 4 5 66")
    gm.page.keyboard.press("Enter")
    expect(gm.page.get_by_label("Goblin 4: attack, d20")).to_have_value("17")
    expect(gm.page.get_by_label("Goblin 5: damage, d6")).to_be_focused()
    gm.page.keyboard.press("Backspace")
    gm.page.keyboard.press("Enter")
    expect(gm.row("Hal")).to_contain_text("15")
    gm.sees("Real dice not needed: damage (1)")

    line = gm.log.locator(".line.hit", has_text="Goblin 4 hits Hal for 5")
    line.hover()
    gm.press("Undo", line)
    expect(gm.row("Hal")).to_contain_text("20")
    expect(gm.log.locator(".undone")).to_have_count(1)
    gm.next("Redo")
    expect(gm.row("Hal")).to_contain_text("15")
    expect(gm.log.locator(".undone")).to_have_count(0)
