import pytest
from playwright.sync_api import expect


@pytest.fixture
def table(party):
    gm, ann, bob = party.gm(), party.player("Ann"), party.player("Bob", phone=True)
    ann.plays("Brann", "Fighter", 2, hp=4)
    bob.plays("Cleo", "Cleric", 2, hp=9)
    gm.seat.do("add_monsters", monster="ogre", count="2")
    return gm, ann, bob


def test_a_group_fights_bleeds_rescues_and_undoes(table):
    gm, ann, bob = table
    assert not bob.page.evaluate("isSecureContext")
    gm.add_foes("Wight", 1, hidden=True)
    gm.next("Start the fight")
    bob.press("Fight defensively")
    expect(gm.row("Cleo")).to_contain_text("fighting defensively")
    gm.next("Roll initiative", faces="6 1")
    expect(ann.status).to_contain_text("Your turn")
    ann.attack("Ogre 1", faces="19 1")
    expect(bob.row("Ogre 1")).to_contain_text("hurt")
    gm.next("End turn")
    gm.actions.get_by_label("Ogre 2").first.uncheck()
    gm.attack("Brann", faces="19 4")
    for person in table:
        expect(person.alerts).to_contain_text("Brann is bleeding out")

    gm.next("End turn")
    gm.next("Roll initiative", faces="6 1")
    gm.next("End turn")
    expect(bob.alerts).to_contain_text("A save against bleeding out is due")
    ann.press("Roll Brann's save", faces="2")
    expect(bob.alerts).to_contain_text("At −1 HP")
    gm.next("End turn")
    gm.next("Roll initiative", faces="6 1")
    bob.press("First aid", faces="3")
    expect(ann.status).to_contain_text("Brann 1/4")

    gm.next("Undo")
    expect(ann.alerts).to_contain_text("Brann is bleeding out")
    bob.sees("Undone: Cleo rescues Brann")
    ann.sees("Undone: Cleo rescues Brann")
    assert "Wight" not in ann.page.content() + bob.page.content()
    assert bob.fits()


def test_typing_survives_an_update(table):
    gm, ann, _ = table
    ann.sheet("Brann")
    ann.section("Notes")
    for field, change in ((ann.page.get_by_label("Say or roll"), "-1"), (ann.drawer.locator("textarea"), "-2")):
        field.fill("I open the door")
        field.evaluate("field => field.setSelectionRange(2, 6)")
        gm.change_hp("Brann", change)
        expect(ann.drawer.locator(".hp")).to_contain_text("3/4" if change == "-1" else "1/4")
        ann.page.keyboard.type("kick")
        expect(field).to_have_value("I kick the door")
    ann.page.keyboard.press("Tab")
    gm.sheet("Brann")
    expect(gm.drawer.locator("textarea")).to_have_value("I kick the door")


def test_someone_offline_for_two_rounds_catches_up_without_reloading(table):
    gm, _, bob = table
    gm.next("Start the fight")
    bob.page.evaluate("window.neverReloaded = true")
    bob.page.context.set_offline(True)
    expect(bob.page.get_by_text("Reconnecting")).to_be_visible()
    for _ in range(2):
        gm.next("Roll initiative", faces="6 1")
        gm.next("End turn")
        gm.next("End turn")
    gm.change_hp("Cleo", "-2")
    expect(bob.status).to_contain_text("Round 1")
    bob.page.context.set_offline(False)
    expect(bob.status).to_contain_text("Round 3")
    expect(bob.status).to_contain_text("Cleo 7/9")
    bob.press("Withdraw")
    gm.sees("Cleo declares withdrawing")
    assert bob.page.evaluate("window.neverReloaded")


def test_a_refusal_shows_beside_its_control_and_the_gm_overrules_it(table):
    gm, ann, _ = table
    say = ann.page.get_by_label("Say or roll")
    say.fill("/wisper Bob run")
    say.press("Enter")
    expect(ann.refusal).to_contain_text("Nothing was sent")
    expect(say).to_have_value("/wisper Bob run")
    gm.next("Start the fight")
    gm.next("Roll initiative", faces="1 6")
    gm.act_for("Brann")
    gm.point("Ogre 1")
    gm.press("Attack", gm.menu, barred=True)
    expect(gm.refusal).to_contain_text("It is not Brann's turn")
    gm.press("Overrule")
    ann.sees("The GM overrules a rule")


def test_a_double_click_moves_play_on_once(table):
    gm, ann, _ = table
    gm.page.locator("#next").dblclick(delay=150)
    gm.change_hp("Brann", "-1")
    expect(ann.status).to_contain_text("Brann 3/4")
    expect(gm.status).to_contain_text("Declarations")


def test_the_gm_sees_who_is_here_and_what_they_see(table):
    gm, ann, bob = table
    gm.open("watch")
    watched = gm.page.frame_locator("iframe")
    expect(watched.locator("#roster")).to_contain_text("Ogre 2")
    gm.change_hp("Ogre 2", "-1")
    expect(watched.locator("#roster")).to_contain_text("hurt")
    gm.open("people")
    bob.page.close()
    expect(gm.drawer.locator("li", has_text="Bob").get_by_text("away")).to_be_visible()
    expect(gm.drawer.locator("li", has_text="Ann").get_by_text("connected")).to_be_visible()
    gm.drawer.locator("li", has_text="Ann").get_by_role("link", name="Remove").click()
    gm.press("Remove, and replace the invitation", gm.drawer)
    expect(ann.page.get_by_role("heading")).to_have_text(["Nothing here"])


def test_a_double_tap_takes_one_seat_and_the_gm_plays_on_with_a_new_link(party):
    gm = party.gm()
    ann = party.visit(party.invitation)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.evaluate(
        "const button = document.querySelector('form button'); button.click(); setTimeout(() => button.click(), 5)"
    )
    ann.connected()

    gm.open("seat")
    old = gm.page.get_by_label("Your personal link").input_value()
    gm.page.once("dialog", lambda question: question.accept())
    gm.press("Replace it")
    expect(gm.page.locator("#new-link")).not_to_have_value(old)
    gm.page.get_by_role("button", name="Done").click()
    ann.press("Roll one for me")
    gm.sees("joins the party")
    expect(gm.page.get_by_label("Your personal link")).not_to_have_value(old)
