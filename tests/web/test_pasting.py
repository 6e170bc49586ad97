"""The box's routes: a preview saves nothing, and what it shows is what is kept."""

import json
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rules.engine import system_of
from tests.readers import texts
from tests.web.roll_under_cases import ThreeD6World


def post(w, path, *contents, who="gm"):
    files = [SimpleUploadedFile(f"file{at}.txt", each.encode()) for at, each in enumerate(contents, 1)]
    return w.client(who).post(f"/t/{w.seats[who].id}/{path}", {"file": files})


def preview(w, *contents):
    return BeautifulSoup(post(w, "paste", *contents).content, "html.parser")


def confirmation(page, arrival="none"):
    """What the browser sends for a preview that is left as it is."""
    sent = {"key": page.form["data-once"], "arrival": arrival}
    for card in page.select(".pasted"):
        fields = {}
        for field in card.select("[name]:not([name=keep])"):
            chosen = (field.select_one("[selected]") or field.option) if field.name == "select" else field
            name, value = field["name"], chosen.get("value", field.text)
            if "." in name:
                fields.setdefault("scores", {})[name[-3:]] = value
            elif name.endswith("[]"):
                fields.setdefault(name[:-2], []).append(value)
            else:
                fields[name] = value
        sent.setdefault(card["data-kind"], []).append(fields)
    return sent


def keep(w, sent):
    return post(w, "paste/keep", json.dumps(sent)).json()


def test_the_preview_lists_the_powers_taken_and_only_ticked_ones_are_kept(w):
    text = "Troll: AC 4, HD 6+3, Att 1 × bite (1d10 + poison), ML 10, AL C, NA 1 (2d4), TT D + 50gp"
    page = preview(w, text)
    ticks = {each.b.text: each for each in page.select(".taken-powers label")}
    assert "lethal poison" in ticks["Poison."].text
    ticks["Regeneration."].decompose()
    assert keep(w, confirmation(page))["ok"]
    [troll] = (each.sheet for each in w.game.library.values())
    assert {each.name for each in troll.powers} == {name[:-1] for name in ticks} - {"Regeneration"}
    assert (troll.lair, troll.alignments, troll.treasure) == ("2d4", ("chaotic",), ("D", "50 gp"))


def test_with_no_tick_left_a_namesake_has_no_powers(w):
    page = preview(w, "Troll: AC 4, HD 6+3, Att 1 × bite (1d10), ML 10")
    page.select_one(".taken-powers").decompose()
    sent = confirmation(page)
    assert "damaged" in keep(w, sent | {"monster": [sent["monster"][0] | {"powers": ["{"]}]})["error"]
    assert keep(w, sent)["ok"]
    assert [each.sheet.powers for each in w.game.library.values()] == [()]


def test_a_page_pasted_again_may_replace_what_it_brought(w):
    def morales():
        return [each.sheet.morale for each in w.game.library.values()]

    page = "2 guards (AC 5, HD 1, #AT 1, D 1-8, ML 7)\n\n3 guards (AC 4, HD 2, #AT 1, D 1-8, ML 9)"
    first = preview(w, page)
    assert not first.select("[name=namesakes]")
    assert keep(w, confirmation(first))["ok"]
    entries = list(w.game.library)
    again = preview(w, page.replace("ML 9", "ML 10"))
    assert "Already in the library: Guard" in again.text
    assert keep(w, confirmation(again, "hidden") | {"replace": True})["ok"]
    assert (list(w.game.library), sorted(morales())) == (entries, [7, 10])
    assert sorted(each.sheet.morale for each in w.game.roster() if each.hidden) == [7, 7, 10, 10, 10]
    assert keep(w, confirmation(preview(w, page)))["ok"]
    assert sorted(morales()) == [7, 7, 9, 10]


def test_a_character_who_is_in_the_party_already_comes_unticked(w):
    first = preview(w, texts.FOUNDRY_CHARACTER)
    assert first.select("[name=keep][checked]")
    assert keep(w, confirmation(first))["ok"]
    assert not preview(w, texts.FOUNDRY_CHARACTER).select("[name=keep][checked]")


def test_a_preview_saves_nothing_and_one_undo_takes_a_fight_back(w):
    before = w.game
    sent = confirmation(preview(w, texts.KEYED_ROOM, texts.WEATHER), "fight")
    assert w.game == before
    assert keep(w, sent)["ok"]
    assert keep(w, sent)["ok"]
    assert [w.creature(f"Moor hound {number}").hp for number in (1, 2, 3)] == [9, 6, 4]
    assert (len(w.game.library), w.game.fight.round) == (3, 1)
    assert "chained" not in w.get("ann").text + w.api("ann", "view").text
    w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
    assert (w.game.library, w.game.fight, w.game.creatures) == ({}, None, before.creatures)


@pytest.mark.parametrize("text", texts.EVERY, ids=range(len(texts.EVERY)))
def test_every_kind_can_be_kept_as_it_is_shown(w, text):
    assert keep(w, confirmation(preview(w, text))) == {"ok": True, "error": ""}


def test_a_monster_takes_its_kind_from_its_namesake_and_rolls_an_average(w):
    keep(w, confirmation(preview(w, "Wight: AC 5, HD 3* (13hp), Att 1 × touch (energy drain), NA 1d6")))
    [wight] = (each.sheet for each in w.game.library.values())
    assert (wight.tags, wight.hp, wight.appearing, wight.stars) == (("undead",), "3d8", "1d6", 1)
    assert {each.name for each in wight.powers} >= {"Undead", "Weapon immunity", "Energy drain"}


def test_characters_arrive_with_their_gear_on_and_their_spells(w):
    keep(w, confirmation(preview(w, texts.FOUNDRY_CHARACTER, texts.CHARACTER_CSV)))
    hild, odo = w.creature("Hild"), w.creature("Odo")
    assert (hild.hp, hild.max_hp, hild.pack.coins) == (9, 12, {"gp": 40})
    assert [item.ware for item in hild.pack.items if item.equipped] == ["chainmail", "shield"]
    assert system_of(w.game.book).profile(w.game.book, hild).defence == "AC 3 [16]"
    assert [(item.ware, item.count) for item in odo.pack.items] == [("dagger", 1), ("torch", 6), ("", 1)]
    assert odo.pack.items[0].truth.bonus == 1
    assert "m_sleep" in [each.spell for each in odo.sheet.spellbook]
    assert w.game.notes[odo.id] == "Spells: Odo's Boon"


@pytest.mark.parametrize(("field", "value", "cause"), [("morale", "13", "at most 12"), ("hd", "lots", "Hit Dice")])
def test_a_bad_correction_is_named_and_nothing_is_kept(w, field, value, cause):
    sent = confirmation(preview(w, texts.BASIC_FANTASY))
    sent["monster"][1][field] = value
    error = keep(w, sent)["error"]
    assert error.startswith("Reed King: ")
    assert cause in error
    assert w.game.library == {}


def test_a_map_and_a_bad_file_do_not_stop_the_others(w):
    page = preview(w, '{"rects": []}', "", texts.WEATHER)
    assert [each.text for each in page.select("[role=alert]")] == [
        "file2.txt: That is empty.",
        "file1.txt is a map. Bring it in under Maps.",
    ]
    assert len(page.select(".pasted")) == 1


def test_a_3d6_campaign_takes_tables_but_not_stat_blocks(monkeypatch):
    w = ThreeD6World(monkeypatch)
    page = preview(w, texts.OSE_LINE, texts.WEATHER)
    assert "plays the 3d6 game" in page.select_one("[role=alert]").text
    assert keep(w, confirmation(page))["ok"]
    assert [each.name for each in w.game.library.values()] == ["Weather"]
    assert "do not fit" in keep(w, {"key": "k", "monster": [{"name": "Imp"}]})["error"]


def test_pasted_markup_stays_text(w):
    markup = "</textarea><img src=x>"
    page = preview(w, f"{markup}: AC {markup}, HD 1\n\n{markup}", f"d2 {markup}\n1 {markup}\n2 Ash")
    assert (page.img, len(page.select(".pasted"))) == (None, 2)


def test_the_routes_are_the_gms_alone(w):
    for method, path in (("post", "paste"), ("post", "paste/keep"), ("get", "paste/monsters.csv")):
        assert getattr(w.client("gm"), method)(f"/t/{w.seats['gm'].id}/{path}").status_code in (200, 400)
        for client, seat in ((w.client("ann"), "ann"), (w.client("ann"), "gm"), (Client(), "gm")):
            assert getattr(client, method)(f"/t/{w.seats[seat].id}/{path}").status_code == 404


def test_a_mangled_paste_is_kept_or_refused_with_a_cause(w):
    random, answers = Random(7), []
    for _ in range(60):
        page = preview(w, texts.mangled(random))
        answers += [keep(w, confirmation(page))] if page.form else []
    assert all(each["ok"] or each["error"] for each in answers)
    assert sum(each["ok"] for each in answers) > 20
