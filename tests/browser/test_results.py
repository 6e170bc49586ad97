"""Dice and damage on their target, the track to death, the folded log, and sound."""

from playwright.sync_api import expect

_COUNT_NOISES = "() => { window.sounds = 0; AudioBufferSourceNode.prototype.start = () => window.sounds++; }"


def seated(party):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.plays("Mira", "Fighter", 2, 8)
    gm.seat.do("add_foe", name="Ogre", ac=5, hp="40")
    return gm, ann, *(gm.seat.rows()[name]["id"] for name in ("Mira", "Ogre"))


def test_a_blow_lands_on_its_target_and_a_natural_20_is_cheered(party, dice):
    gm, ann, mira, ogre = seated(party)
    gm.caught_up()
    with dice.showing(d20=[20, 2], d8=5):
        gm.seat.do("attack", attackers=[mira], targets=[ogre], overrule=True)
    for person in (ann, gm):
        expect(person.page.locator("#results .callout:not(.tray) .beat")).to_have_text(["20−5", "2Miss"])
        expect(person.page.locator("#results .moment")).to_contain_text("Natural 20")
    expect(ann.page.locator("#results > *")).to_have_count(0)
    ann.page.reload()
    ann.connected()
    expect(ann.log.locator(".line.hit .thrown")).to_have_text(["20", "5"])
    expect(ann.page.locator("#results > *")).to_have_count(0)


def test_the_track_steps_on_every_screen(party, dice):
    gm, ann, mira, _ = seated(party)
    gm.seat.do("change_hp", creature=mira, change="-8")
    for reached in ("0", "−1"):
        for person in (gm, ann):
            expect(person.alerts.locator(".death-track .reached")).to_have_text(reached)
            expect(person.row("Mira").locator(".death-track .reached")).to_have_text(reached)
        with dice.showing(d20=2):
            while reached == "0" and gm.seat.rows()["Mira"]["hp"] == 0:
                gm.seat.do("advance", token=gm.seat.view()["fight"]["token"])


def test_a_finished_round_folds_its_bookkeeping_and_a_roll_its_working(party, dice):
    gm, _, mira, ogre = seated(party)
    gm.seat.do("start_fight")
    for d20 in (2, 19):
        with dice.showing(d20=d20):
            gm.seat.do("attack", attackers=[mira], targets=[ogre], overrule=True)
    miss, hit = gm.log.locator(".line.miss"), gm.log.locator(".line.hit")
    expect(hit.get_by_text("hits AC")).to_be_visible()
    expect(miss.get_by_text("hits AC")).to_be_hidden()
    miss.get_by_role("button", name="Dice").press("Enter")
    expect(miss.get_by_text("hits AC")).to_be_visible()

    while (fight := gm.seat.view()["fight"])["round"] == 1:
        gm.seat.do("advance", token=fight["token"])
    gm.seat.do("say", text="Again!")
    expect(miss).to_be_hidden()
    expect(hit).to_be_visible()
    gm.log.get_by_role("button", name="more").click()
    expect(miss).to_be_visible()


def test_sound_is_off_until_it_is_chosen_and_a_secret_roll_is_silent(party):
    gm = party.gm()
    gm.page.evaluate(_COUNT_NOISES)
    gm.press("d20")
    expect(gm.log.locator(".thrown")).to_have_count(1)
    assert gm.page.evaluate("sounds") == 0

    gm.open("seat")
    gm.page.get_by_label("Sounds for dice").check()
    gm.page.wait_for_function("() => sounds > 0")
    sample = gm.page.evaluate("sounds")
    gm.seat.do("say", text="/gmroll d6")
    expect(gm.log.locator(".thrown")).to_have_count(2)
    assert gm.page.evaluate("sounds") == sample
    gm.seat.do("say", text="d6")
    gm.page.wait_for_function("sample => sounds > sample", arg=sample)
