from types import SimpleNamespace

from playwright.sync_api import expect


def add_effect(gm, title):
    gm.drawer.locator(".power").last.get_by_role("button", name=title, exact=True).click()
    return gm.drawer.locator(".effect").last


def test_a_spell_is_written_outlives_a_reload_and_is_saved(party):
    gm, ann = party.gm(), party.player("Ann")
    gm.open("homebrew/spell")
    gm.fill(gm.drawer, Name="Cinder rain")
    gm.drawer.get_by_role("button", name="Add a use").click()
    gm.fill(gm.drawer.locator(".power"), Affects="Several creatures", Save="Spells", Lasts="ages")
    words = gm.drawer.locator("output")
    expect(words).to_contain_text("not a length of time")
    gm.fill(gm.drawer.locator(".power"), Lasts="3 rounds")
    gm.fill(add_effect(gm, "Damage"), Dice="2d4", Type="fire", When="Each round")
    # A change at the table leaves the cursor where it is.
    gm.drawer.get_by_label("Type").focus()
    ann.plays("Mira", "Fighter", 1, hp=6)
    gm.caught_up()
    expect(gm.drawer.get_by_label("Type")).to_be_focused()
    gm.fill(add_effect(gm, "A bonus or penalty"), Attack=-2)
    expect(words).to_contain_text("2d4 fire damage each round")

    gm.page.reload()
    expect(words).to_contain_text("−2 to attack")
    expect(gm.drawer).to_contain_text("Not saved yet")
    gm.press("Save the spell")
    gm.drawer.get_by_role("link", name="Cinder rain").click()
    expect(words).to_contain_text("2d4 fire damage each round")
    expect(gm.drawer).not_to_contain_text("Not saved yet")
    gm.drawer.locator(".effect").first.get_by_role("button", name="Remove").click()
    expect(words).not_to_contain_text("fire")
    gm.drawer.get_by_role("button", name="Put it back").click()
    expect(words).to_contain_text("fire")
    gm.drawer.get_by_role("button", name="Remove this use").click()
    gm.press("Discard")
    expect(words).to_contain_text("2d4 fire damage each round")


def test_a_monster_at_the_table_takes_a_copied_power(party):
    gm = party.gm()
    gm.add_foes("Orc", 1)
    gm.sheet("Orc")
    gm.drawer.get_by_role("link", name="Powers").click()
    gm.fill(gm.drawer, Or_copy_from="Troll (monster)")
    gm.drawer.get_by_role("button", name="Copy", exact=True).click()
    expect(gm.drawer.locator("output").first).to_contain_text("each round")
    gm.press("Save")
    expect(gm.drawer.locator(".statblock")).to_contain_text("each round")


def test_a_condition_is_written_from_a_copy(party):
    gm = party.gm()
    gm.open("conditions/new")
    gm.fill(gm.drawer, Start_from="Entangled")
    expect(gm.drawer.get_by_label("Move", exact=True)).to_be_checked()
    gm.fill(gm.drawer, Name="Thorns")
    gm.fill(add_effect(gm, "Damage"), Dice="1d4")
    expect(gm.drawer.locator("output")).to_contain_text("1d4 damage each round")
    gm.press("Save the condition")
    expect(gm.drawer.get_by_role("link", name="Thorns")).to_be_visible()


def test_a_3d6_spell_is_given_effects_and_cast_from_a_phone(party, dice):
    gm, ann = party.gm("three-d6"), party.player("Ann", phone=True)
    ann.open("new")
    ann.fill(ann.drawer.locator("#point-buy"), Name="Brann", Body=9, Mind=11, Magic=3, Melee=3)
    ann.press("Make the character")
    hero = ann.drawer.locator("article.sheet").get_attribute("id").removeprefix("sheet-")
    gm.add_foes("Peat ogre", 1)
    gm.open(f"edit/{hero}")
    gm.fill(gm.drawer, Write_in="A Low Magic spell", Called="Spark")
    gm.press("Add", gm.drawer)
    gm.drawer.get_by_role("link", name="What it does").click()
    gm.drawer.get_by_role("button", name="Add a use").click()
    gm.fill(add_effect(gm, "Damage"), Dice="5")
    gm.press("Save")
    ann.open("table")
    with dice.showing(d6=1):
        ann.use("Spark", "Peat ogre")
        expect(gm.row("Peat ogre")).to_contain_text("17")


def test_an_item_is_copied_changed_and_handed_over(party):
    gm = party.gm()
    gm.open("library/new.item")
    gm.fill(gm.drawer, Start_from="Wand of cold")
    expect(gm.drawer.locator("output")).to_contain_text("cold damage")
    gm.fill(gm.drawer, True_name="Wand of embers", Type="fire")
    gm.press("Save")
    gm.press("Hand it over")
    expect(gm.drawer.locator("output")).to_contain_text("fire damage")


def test_powers_that_were_saved_elsewhere_do_not_replace_those_being_written(party):
    gm = party.gm()
    gm.open("conditions/weary")
    other = party.visit(gm.page.url, cookies=[SimpleNamespace(**each) for each in gm.page.context.cookies()])
    gm.fill(gm.drawer.locator(".effect"), Attack=-3)
    other.fill(other.drawer.locator(".effect"), Attack=-2)
    other.press("Save the condition")
    expect(gm.drawer).to_contain_text("another version was saved")
    expect(gm.drawer.get_by_role("spinbutton", name="Attack")).to_have_value("-3")
    gm.press("Use that")
    expect(gm.drawer.locator("output")).to_contain_text("−2 to attack")
