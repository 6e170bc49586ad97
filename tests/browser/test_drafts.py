"""What is typed is kept until it is saved or discarded, and a second tap never lands on something else."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.readers import texts

NO_POPOVERS = "for (const name of ['showPopover', 'hidePopover', 'popover']) delete HTMLElement.prototype[name]"


@pytest.fixture
def table(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Brann", "Fighter", 2, hp=9)
    gm.caught_up()
    return gm, ann, ann.seat.rows()["Brann"]["id"]


def reload(person):
    person.page.reload()
    person.connected()


def hit(person, keys):
    for key in keys.split():
        person.page.keyboard.press(key)


def go_offline(person):
    person.page.context.set_offline(True)
    expect(person.page.get_by_text("Reconnecting")).to_be_visible()


def test_notes_outlast_an_outage_a_reload_and_someone_elses_save(table):
    gm, ann, brann = table
    for person in (gm, ann):
        person.open(f"sheet/{brann}?section=notes")
    mine, theirs = ann.drawer.locator("textarea"), gm.drawer.locator("textarea")
    go_offline(ann)
    for text in ("Owes", "Owes Hal"):
        mine.fill(text)
        mine.blur()
    expect(ann.drawer.get_by_text("saved when the table is back")).to_be_visible()
    ann.open("table")
    ann.page.context.set_offline(False)
    expect(theirs).to_have_value("Owes Hal")

    ann.open("sheet")
    ann.section("Notes")
    mine.fill("Owes Hal 5 gp")
    reload(ann)
    expect(mine).to_have_value("Owes Hal 5 gp")
    expect(theirs).to_have_value("Owes Hal 5 gp")

    go_offline(ann)
    mine.fill("Owes Hal 5 gp\nFears rats")
    mine.blur()
    gm.seat.do("write_notes", creature=brann, notes="Owes Hal 5 gp\nIs cursed")
    ann.page.context.set_offline(False)
    expect(ann.drawer.locator("blockquote")).to_contain_text("Is cursed")
    expect(mine).to_have_value("Owes Hal 5 gp\nFears rats")
    assert ann.fits()
    ann.press("Keep both")
    expect(theirs).to_have_value("Owes Hal 5 gp\nIs cursed\nFears rats")


def test_any_form_keeps_its_draft_across_screens_tabs_and_reloads(party):
    gm = party.gm()
    gm.open("library/new.note")
    gm.fill(gm.drawer, Title="The letter", Text="Come at dusk")
    gm.open("map")
    gm.open("library/new.note")
    reload(gm)
    expect(gm.drawer.get_by_label("Title")).to_have_value("The letter")
    other = gm.page.context.new_page()
    other.goto(gm.page.url)
    other.get_by_label("Text, in Markdown").fill("Come at dawn")
    expect(gm.drawer.get_by_label("Text, in Markdown")).to_have_value("Come at dawn")
    gm.press("Save", gm.drawer)
    expect(gm.drawer.locator("#note")).to_have_text("Come at dawn")
    expect(other.get_by_label("Title")).to_have_value("")

    gm.fill(gm.unfold("Edit the note"), Title="A forgery")
    reload(gm)
    gm.press("Discard")
    expect(gm.drawer.get_by_label("Title")).to_have_value("The letter")

    gm.fill(gm.drawer, Title="A secret")
    gm.page.get_by_title("Your campaigns").click()
    gm.page.once("dialog", lambda question: question.accept())
    gm.page.get_by_role("button", name="Sign out").click()
    expect(gm.page.get_by_role("button", name="Sign out")).to_have_count(0)
    assert "secret" not in gm.page.evaluate("JSON.stringify(localStorage)")


def test_what_was_unanswered_at_a_reload_acts_once(party):
    gm = party.gm()
    deaf = [True]

    def line(page_side):
        page_side.connect_to_server().on_message(lambda text: (deaf and '"answer"' in text) or page_side.send(text))

    gm.page.route_web_socket("**/socket", line)
    reload(gm)
    gm.open("party")
    box = gm.drawer.get_by_label("Write an item in")
    box.fill("Brass key")
    box.press("Enter")
    gm.sees("Brass key")
    deaf.clear()
    reload(gm)
    expect(box).to_have_value("")
    assert [(each["name"], each["count"]) for each in gm.seat.scene()["view"]["stash"]["items"]] == [("Brass key", 1)]


def test_figures_typed_faster_than_the_server_answers_are_the_ones_stored(table):
    gm, _, brann = table
    gm.open(f"sheet/{brann}?section=gear")
    gm.drawer.locator(".purse summary").click()
    coins = gm.drawer.locator("form.coins input")
    coins.first.select_text()
    hit(gm, "7 Tab 8 Tab 9 Tab 1 0 Tab 1 1 Enter")
    gm.settled()
    assert list(gm.seat.scene()["view"]["sheets"][brann]["pack"]["coins"].values()) == [7, 8, 9, 10, 11]

    picture = io.BytesIO()
    Image.new("RGB", (700, 490), "tan").save(picture, "PNG")
    gm.open("maps")
    file = {"name": "cave.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    gm.drawer.get_by_label("Map file").set_input_files(file)
    gm.press("Close")
    gm.page.locator("#map-drawing summary").click()
    gm.page.locator("#tool-align").check()
    gm.page.get_by_label("Pixels in a cell").select_text()
    hit(gm, "7 0 Enter Tab 2 3 Enter Tab 1 7 Enter")
    gm.settled()
    reload(gm)
    for label, figure in (("Pixels in a cell", 70), ("Shift right", 23), ("Shift down", 17)):
        assert float(gm.page.get_by_label(label).input_value()) == figure


def test_a_box_follows_the_table_until_it_is_typed_in(table):
    gm, _, brann = table
    gm.open(f"edit/{brann}")
    gm.fill(gm.drawer, Name="Bran", STR=17)
    gm.press("Save", gm.drawer)
    gm.sees("now called Bran")
    gm.sees("STR 12 → 17")

    gm.seat.do("add_monsters", monster="goblin", count="3")
    gm.next("Start the fight")
    gm.open("end")
    xp = gm.drawer.get_by_label("XP in all")
    xp.focus()
    gm.seat.do("change_hp", creature=gm.seat.rows()["Goblin 1"]["id"], change="-20")
    expect(xp).to_have_value("5")
    gm.page.keyboard.type("25")
    gm.seat.do("change_hp", creature=gm.seat.rows()["Goblin 2"]["id"], change="-20")
    expect(gm.drawer).to_contain_text("XP in all changed while you were typing, to 10")
    gm.page.keyboard.type("0")
    expect(xp).to_have_value("250")
    gm.press("End it")

    gm.seat.do("give_loot", loot="100 gp")
    gm.open("camp")
    xp = gm.drawer.get_by_label("XP for it")
    xp.fill("150")
    xp.press("Enter")
    xp.press("Enter")
    expect(xp).to_have_value("0")
    expect(gm.drawer.locator("#pool li b")).to_have_text(["250", "150"])

    gm.open("recap")
    gm.press("Copy")
    gm.seat.do("give_loot", loot="Silver comb")
    gm.page.wait_for_function("() => document.getElementById('recap').value.includes('Silver comb')")


def test_corrections_outlast_an_edit_of_the_pasted_text(party):
    gm = party.gm()
    gm.open("paste")
    text = gm.drawer.get_by_label("Stat blocks, random tables")
    text.fill(texts.KEYED_ROOM)
    gm.fill(gm.drawer.get_by_role("group", name="Moor hound"), Morale=11)
    text.fill("2 imps (AC 6, HD 1, #AT 1, D 1-4, ML 7)\n\n" + texts.KEYED_ROOM)
    expect(gm.drawer.get_by_role("group", name="Imp")).to_be_visible()
    text.fill(text.input_value().replace("oor hound", "oor wolfhound"))
    hounds = gm.drawer.get_by_role("group", name="Moor wolfhound")
    expect(hounds.get_by_label("Morale")).to_have_value("11")
    reload(gm)
    expect(hounds.get_by_label("Morale")).to_have_value("11")
    again = text.input_value()
    gm.press("Save to the library")

    gm.open("paste")
    expect(text).to_have_value("")
    text.fill(again)
    gm.press("Save to the library")
    expect(gm.refusal).to_contain_text("Choose first whether to replace")
    gm.tick("Replace with what is pasted", gm.drawer)
    gm.press("Save to the library")
    expect(gm.drawer.get_by_role("link", name="Moor wolfhound")).to_have_count(1)


def test_the_eyes_chosen_hold_for_every_roll_even_with_no_popovers(table):
    gm, ann, _ = table
    ann.page.add_init_script(NO_POPOVERS)
    ann.open("talk")
    ann.tick("GM only", ann.page)
    for die in ("d20", "d6"):
        reload(ann)
        ann.press(die)
    expect(gm.log.get_by_text("blind, for the GM")).to_have_count(2)
    say = ann.page.get_by_label("Say or roll")
    say.fill("/wisper run")
    say.press("Enter")
    expect(ann.refusal).to_be_visible()
    expect(say).to_have_value("/wisper run")
    say.tap()
    expect(ann.refusal).to_be_hidden()

    gm.open("speak")
    gm.fill(gm.drawer, Language="Goblin", Words="Bree-yark")
    gm.press("Say it")
    expect(gm.drawer.get_by_label("Words")).to_have_value("")
    expect(gm.drawer.get_by_label("Language")).to_have_value("Goblin")


def test_a_second_tap_or_enter_does_not_press_what_has_taken_the_buttons_place(table):
    gm, ann, _ = table
    # Time stands still, so however slow the machine is, the second press comes at once.
    for person in (gm, ann):
        person.page.clock.install(time=0)
        person.page.clock.pause_at(1)
    ann.unfold("Pace, order and lights", ann.page)
    ann.press("Light Brann's torch")
    put_out = ann.page.get_by_role("button", name="Put out")
    put_out.scroll_into_view_if_needed()
    box = put_out.bounding_box()
    spot = box["x"] + box["width"] - 8, box["y"] + box["height"] / 2
    ann.page.clock.run_for(600)
    ann.page.touchscreen.tap(*spot)
    light_it = ann.page.get_by_role("button", name="Light it")
    expect(light_it).to_be_visible()
    ann.page.touchscreen.tap(*spot)
    ann.settled()
    expect(light_it).to_be_visible()
    ann.page.clock.run_for(600)
    ann.page.touchscreen.tap(*spot)
    expect(put_out).to_be_visible()

    gm.page.get_by_role("button", name="Put out").press("Enter")
    expect(gm.page.get_by_role("button", name="Light it")).to_be_focused()
    gm.page.keyboard.press("Enter")
    gm.settled()
    expect(gm.page.get_by_role("button", name="Light it")).to_be_visible()
