from playwright.sync_api import expect

HAG = """Bog Hag: AC 4, HD 5+1, Att 2 × claw (1d4), 1 × bite (1d6 + poison), ML 9, AL C, NA 1 (1d3), TT D
▶ Regeneration: 2 hp a round, but not from fire.
▶ Breath: A cone of frost 40' long, for 4d6, twice a day."""


def test_a_lair_from_the_bestiary_and_its_treasure_from_a_sheet(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    gm.open("foes")
    gm.drawer.get_by_label("Search the bestiary").fill("ogre")
    expect(gm.drawer.locator("#beast-orc, #beast-acolyte")).to_have_count(0)
    ogre = gm.drawer.locator("#beast-ogre")
    gm.unfold("Description, lair and treasure", ogre)
    gm.press("Add a lair of 2d6", ogre)
    expect(ann.row("Ogre 2")).to_have_count(1)
    gm.sheet("Ogre 2")
    expect(gm.drawer).to_contain_text("C + 1,000 gp")
    gm.press("Roll what is carried", gm.drawer)
    expect(gm.drawer).to_contain_text("Carried by Ogre")


def test_a_pasted_monster_keeps_the_powers_that_stay_ticked(party):
    gm = party.gm()
    gm.open("paste")
    gm.drawer.get_by_label("Stat blocks, random tables").fill(HAG)
    gm.drawer.get_by_label("Poison.").uncheck()
    gm.press("Fight", gm.drawer)
    gm.sheet("Bog Hag")
    expect(gm.drawer).to_contain_text("Cold breath")
    expect(gm.drawer).to_contain_text("Regeneration")
    expect(gm.drawer).not_to_contain_text("lethal poison")
