"""A page that stays open for a long time, in a campaign that holds a great deal."""

from playwright.sync_api import expect


def test_the_log_is_trimmed_and_what_went_can_be_fetched_again(party):
    gm = party.gm()
    lines, said, full = gm.log.locator(".line .words"), 0, 0
    # A page that falls behind starts again from a snapshot, so it may take more lines than it holds.
    while full < 3 and said < 1_000:
        for number in range(said, said + 5):
            gm.seat.do("say", text=f"Line {number}.")
        said += 5
        gm.sees(f"Line {said - 1}.")
        full = full + 1 if lines.count() >= 200 else 0
    assert lines.count() == 200
    gm.log.get_by_role("button", name="Earlier").click()
    gm.sees(f"Line {said - 205}.")
    assert lines.all_inner_texts()[-205:] == [f"Line {number}." for number in range(said - 205, said)]


def test_the_stash_is_fetched_only_when_it_changes_and_an_open_item_keeps_its_draft(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Mira", "Fighter", 1, 8)
    gm.seat.do("give_loot", loot="A brass key\nA dull ring")
    ann.caught_up()
    ann.open("party")
    fetched = []
    ann.page.on("request", lambda request: "/drawer/" in request.url and fetched.append(request.url))
    gm.seat.do("change_hp", creature=gm.seat.rows()["Mira"]["id"], change="-1")
    gm.seat.do("give_loot", loot="A tin cup")
    expect(ann.drawer).to_contain_text("tin cup", ignore_case=True)
    assert len(fetched) == 1

    ann.drawer.get_by_text("brass key").first.click()
    ann.unfold("Change its name")
    ann.fill(ann.drawer.locator(".items"), Name="The crypt's key")
    ann.page.reload()
    ann.connected()
    expect(ann.drawer.locator(".items").get_by_label("Name")).to_have_value("The crypt's key")
    ann.press("Mira", ann.drawer.locator(".items"))
    gm.sees("From the stash to Mira")
