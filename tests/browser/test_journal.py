from playwright.sync_api import expect


def test_two_people_write_one_page_through_an_outage_and_a_reload_and_lose_nothing(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    gm.open("more")
    for name in ("Journal", "New page", "Person"):
        gm.drawer.get_by_role("link", name=name).click()
    gm.fill(gm.drawer, Title="Old Tom", Text="He sells rope.\n\nHis door is red.")
    gm.press("Save")
    expect(gm.drawer.locator("article")).to_contain_text("He sells rope.")

    ann.open("talk")
    ann.log.get_by_role("link", name="Old Tom").click()
    ann.drawer.get_by_role("link", name="Edit").click()
    box = ann.drawer.get_by_label("Text")
    box.fill("He sells rope.\n\nHis door is blue.\n\nHe owes")
    gm.drawer.get_by_role("link", name="Edit").click()
    gm.fill(gm.drawer, Text="He sells rope and oil.\n\nHis door is green.")
    gm.press("Save")
    expect(ann.drawer).to_contain_text("has saved since you began")
    ann.page.keyboard.type(" us")
    ann.page.context.set_offline(True)
    expect(ann.page.locator("body.offline")).to_be_attached()
    ann.page.keyboard.type(" 3 gp.")
    ann.press("Save")
    expect(ann.refusal).to_contain_text("You are offline")
    ann.page.context.set_offline(False)
    ann.page.reload()
    ann.connected()
    ann.open("talk")
    ann.log.get_by_role("link", name="Old Tom").click()
    expect(ann.drawer.get_by_role("link", name="Go on writing")).to_be_visible()
    ann.drawer.get_by_role("link", name="Edit").click()
    expect(box).to_have_value("He sells rope.\n\nHis door is blue.\n\nHe owes us 3 gp.")
    assert ann.fits()
    ann.press("Save")
    for person in (gm, ann):
        for words in ("rope and oil.", ": green⟧ ⟦Ann: blue⟧", "He owes us 3 gp."):
            expect(person.drawer.locator("article")).to_contain_text(words)
    expect(ann.drawer.get_by_role("link", name="Go on writing")).to_have_count(0)

    gm.seat.do("say", text="The tide turns at dusk.")
    ann.open("talk")
    ann.log.get_by_text("The tide turns").tap()
    ann.log.locator("li", has_text="The tide turns").get_by_role("link", name="To journal").tap()
    ann.press("Add it")
    expect(gm.drawer.locator("blockquote")).to_contain_text("The tide turns at dusk.")
