import io

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from PIL import Image

from tests.web.library_cases import blade, hag, letter, omens, parcel, saved
from tests.web.roll_under_cases import ThreeD6World
from vtt.models import Picture
from vtt.screen.markdown import note_html

HOSTILE = "<img src=x onerror=alert(1)>"
KINDS = ("table", "note", "monster", "item", "parcel")


def drawing(size=(60, 40)):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, "PNG")
    return io.BytesIO(file.getvalue())


def upload(w, note, file, who="gm"):
    return w.client(who).post(f"/t/{w.seats[who].id}/note/{note}", {"picture": file})


def illustrated(w, size=(60, 40)):
    note = letter(w)
    assert upload(w, note, drawing(size)).json()["ok"]
    return note, f"note/{note}/{w.game.library[note].pictures[0]}"


@pytest.mark.rule("handouts")
def test_a_handout_and_its_picture_reach_only_those_shown_it(w):
    note, picture = illustrated(w)

    def readers():
        answers = {
            who: {w.get(who, path).status_code for path in (picture, f"drawer/handouts/{note}")}
            for who in ("ann", "bob")
        }
        assert all(each in ({200}, {404}) for each in answers.values())
        return [who for who, each in answers.items() if each == {200}]

    assert (readers(), w.get("gm", picture).status_code) == ([], 200)
    w.do("gm", "show_note", entry=note, seats=[w.seats["bob"].id])
    assert (readers(), w.log("bob")[-1]) == (["bob"], "A handout: The letter.")
    assert "<strong>alone</strong>" in w.get("bob", "drawer/handouts").text
    w.do("gm", "show_note", entry=note, everyone=True)
    assert readers() == ["ann", "bob"]
    w.do("gm", "show_note", entry=note)
    assert readers() == []
    assert w.get("bob", f"picture/{picture.rpartition('/')[2]}").status_code == 404


def test_a_reader_cannot_tell_who_else_is_shown(w):
    note, ann, bob = letter(w), w.seats["ann"].id, w.seats["bob"].id
    w.do("gm", "show_note", entry=note, seats=[ann])
    w.frames.clear()
    w.do("gm", "show_note", entry=note, seats=[ann, bob])
    assert set(w.frames) == {"gm", "bob"}


def test_a_shown_note_opens_no_other_notes_picture(w):
    (secret, picture), shown = illustrated(w), letter(w)
    w.do("gm", "show_note", entry=shown, everyone=True)
    assert w.get("ann", picture.replace(secret, shown)).status_code == 404
    assert upload(w, shown, drawing(), "ann").status_code == 404


def test_the_routes_are_closed_to_everyone_but_the_seat(w):
    note, picture = illustrated(w)
    for client in (Client(), w.client("ann")):
        assert client.get(f"/t/{w.seats['gm'].id}/{picture}").status_code == 404
        assert client.post(f"/t/{w.seats['gm'].id}/note/{note}", {"picture": drawing()}).status_code == 404


def test_a_picture_is_scaled_whole_and_a_bad_one_leaves_nothing(w):
    note, picture = illustrated(w, (3000, 300))
    assert Image.open(io.BytesIO(w.get("gm", picture).content)).size == (2000, 200)
    assert "not a JPEG" in upload(w, note, io.BytesIO(b"<svg/>")).json()["error"]
    assert [upload(w, note, drawing()).json()["ok"] for _ in range(12)] == [True] * 11 + [False]
    assert Picture.objects.count() == 12


def test_markdown_runs_and_fetches_nothing():
    text = f'{HOSTILE} [a](javascript:alert(1)) ![far](https://example.org/x.png) ![" {HOSTILE}](2)\n\n|a|\n|-:|\n|b|'
    page = BeautifulSoup(note_html(text, ("one", "two")), "html.parser")
    assert [(each["src"], set(each.attrs)) for each in page("img")] == [
        ("two", {"src", "alt"}),
        ("one", {"src", "alt"}),
    ]
    assert [each["href"] for each in page("a")] == ["two", "one"]
    assert page.td.attrs == {"class": ["text-align-right"]}


def test_every_page_opens_for_the_gm_alone(w):
    subjects = [*KINDS, *(f"new.{kind}" for kind in KINDS), "new.monster~ghoul"]
    subjects += [make(w) for make in (hag, omens, blade, parcel, letter)]
    for subject in subjects:
        assert [w.get(who, f"drawer/library/{subject}").status_code for who in ("gm", "ann")] == [200, 404], subject
    assert {w.get("gm", f"drawer/library/{each}").status_code for each in ("gone", "new.x", "new.monster~x")} == {404}


def test_the_3d6_game_has_its_own_foes(db, monkeypatch):
    w = ThreeD6World(monkeypatch)
    foe = saved(w, "save_foe", name="Mire hag", body=12, depth=1)
    for path in (f"library/{foe}", "library", "foes?q=mire", "places"):
        assert "Mire hag" in w.get("gm", f"drawer/{path}").text, path
    assert "roll_treasure" not in w.get("gm", "drawer/library/new.parcel").text
    assert "inscribe" not in w.get("gm", f"drawer/item/stash.{w.game.stash.items[0].id}").text
    w.do("gm", "add_monsters", monster=foe)
    assert w.creature("Mire hag").hp == 12


def test_the_gms_text_stays_text(w):
    text = f"</textarea>{HOSTILE}"
    entries = [
        saved(w, "save_monster", name=HOSTILE, notes=text, tags=HOSTILE),
        saved(w, "save_item", name=HOSTILE, face=HOSTILE, text=text),
        saved(w, "save_parcel", name=HOSTILE, loot=text),
        table := saved(w, "save_table", name=HOSTILE, rows=f"100% {text} [{HOSTILE}!]", note=text),
        note := saved(w, "save_note", name=HOSTILE, text=text),
    ]
    w.do("gm", "roll_table", entry=table, openly=True)
    w.do("gm", "show_note", entry=note, everyone=True)
    pages = [w.get("gm", f"drawer/library/{each}") for each in entries]
    pages += [
        w.get("gm", "drawer/library"),
        w.get("gm", "drawer/places"),
        w.get("ann", "drawer/handouts"),
        w.get("ann"),
    ]
    for page in pages:
        assert "&lt;img src=x" in page.text
        assert "<img src=x" not in page.text
