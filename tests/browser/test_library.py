from PIL import Image
from playwright.sync_api import expect


def new(gm, kind, **fields):
    gm.open(f"library/new.{kind}")
    gm.fill(gm.drawer.locator("#entry"), **fields)
    gm.press("Save")
    expect(gm.drawer.get_by_role("button", name="Delete", include_hidden=True)).to_be_attached()


def test_from_a_copied_monster_and_a_typed_table_to_foes_on_the_table(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    gm.open("library/new.monster")
    gm.fill(gm.drawer, Start_from="Ghoul")
    expect(gm.drawer.get_by_label("Name").first).to_have_value("Ghoul")
    gm.fill(gm.drawer, Name="Mire hag", Fixed_HP="13, 11")
    # What is half typed outlives a change at the table.
    ann.plays("Mira", "Fighter", 1, hp=6)
    gm.press("Save")
    expect(gm.drawer.locator("#muster")).to_contain_text("paralysis")

    new(gm, "table", Name="The bog", Die="d6", Rows="1-5 2 mire hags, and [Weather]")
    expect(gm.drawer.locator("#faults")).to_contain_text("no row for 6")
    gm.fill(gm.unfold("Edit the table"), Rows="1-6 2 mire hags, and [Weather]")
    gm.press("Save")
    expect(gm.drawer.locator("#faults")).to_have_text("No table or monster is called [Weather].")
    new(gm, "table", Name="Weather", Rows="fog for 1d1 turn")
    gm.open("library")
    gm.press("Roll The bog in secret")
    expect(gm.alerts).to_contain_text("2 mire hags, and fog for 1 turn")
    assert "hag" not in ann.page.content()
    gm.press("Bring them on")
    expect(gm.row("Mire hag 2")).to_contain_text("11")
    ann.sees("Mire hag ×2 appear")


def test_treasure_and_a_handout_reach_the_players(party, tmp_path):
    gm, ann, bob = party.gm(), party.player("Ann", phone=True), party.player("Bob")
    new(gm, "item", Players_see="Notched sword", True_name="Wyrmtooth", Bonus=2)
    gm.press("Hand it over")
    ann.sees("Into the stash: Notched sword")
    gm.open("library/new.parcel")
    gm.fill(gm.drawer, Type="T, H")
    gm.press("Roll it")
    gm.press("Put it there")
    ann.sees(" pp")

    new(gm, "note", Title="The letter", Text="# To the reeve\nCome **alone**.\n\n- by night\n- by water")
    Image.effect_mandelbrot((1200, 700), (-2, -1, 1, 1), 40).save(tmp_path / "seal.png")
    gm.drawer.get_by_label("Add a picture").set_input_files(tmp_path / "seal.png")
    expect(gm.drawer.locator("#note img")).to_be_visible()
    gm.tick("Ann", gm.drawer)
    gm.press("Show to those ticked")
    ann.sees("A handout: The letter")
    ann.open("handouts")
    expect(ann.drawer.locator("img")).to_have_js_property("naturalWidth", 1200)
    assert ann.fits()
    bob.open("handouts")
    expect(bob.drawer).to_contain_text("has not shown you anything")
    gm.press("Take it back")
    expect(ann.drawer).to_contain_text("has not shown you anything")
    expect(gm.drawer.get_by_label("Ann")).not_to_be_checked()
