"""Drawers, pictures and the log's pages. test_callers.py tries every route as every caller."""

import io

import pytest
from PIL import Image

from tests.web import screens
from tests.web.furnished import picture
from vtt.models import Picture
from vtt.screen.drawers.registry import DRAWERS

HOSTILE = '<img src=x onerror="alert(1)">'


def upload(w, who, title, file):
    return w.client(who).post(f"/t/{w.seats[who].id}/portrait/{w.id(title)}", {"picture": file})


def test_the_gms_drawers_are_the_gms_alone(w):
    for (name, _), drawer in DRAWERS.items():
        if drawer.gm_only:
            assert w.get("ann", f"drawer/{name}").status_code == 404, name
    assert w.get("ann", "?as=anyone").status_code == w.get("ann", "invite.svg").status_code == 404


def test_a_player_reads_anothers_sheet_but_cannot_work_on_it(w):
    mab = w.id("Mab")
    assert "data-command" not in w.get("ann", f"drawer/sheet/{mab}").text.replace(
        'data-command="{&#34;command&#34;:&#34;roll_check', ""
    )
    assert {
        w.get("ann", f"drawer/{name}/{mab}").status_code for name in ("edit", "shop", "act", "order", "orders")
    } == {404}


def test_users_text_stays_text_on_every_screen(w):
    brann = w.id("Brann")
    w.do("ann", "rename_seat", name=HOSTILE)
    w.do("gm", "rename_campaign", name=HOSTILE)
    w.do("ann", "edit_character", creature=brann, name=HOSTILE)
    w.do("ann", "add_item", holder=brann, name=HOSTILE)
    w.do("ann", "write_notes", creature=brann, notes=f"</textarea>{HOSTILE}")
    w.do("ann", "say", text=HOSTILE)
    w.do("gm", "add_foe", name=HOSTILE, ac=5, hp="3", side=HOSTILE)
    w.do("gm", "add_condition", creatures=[brann], name=HOSTILE)
    w.do("gm", "save_class", name=HOSTILE)
    w.do("gm", "start_fight")
    w.hp(HOSTILE, "=0")
    for who in ("gm", "ann"):
        for path, (status, body) in screens.everything(w, who).items():
            assert status in (200, 404), path
            assert path.startswith("/api") or "<img src=x" not in body, path
        assert not any("<img src=x" in frame for frame in w.frames[who])


@pytest.mark.parametrize("subject", ["class~thief", "class.elf", "weapon", "weapon.sling", "spell", "spell.m_sleep"])
def test_each_homebrew_form_opens(w, subject):
    assert "Save the" in w.get("gm", f"drawer/homebrew/{subject}").text


def test_pages_forbid_inline_and_foreign_scripts(w):
    assert w.get("ann")["Content-Security-Policy"].startswith("default-src 'self';")


def test_the_bestiary_is_searched_by_name_and_tag(w):
    assert "Add Goblin" in w.get("gm", "drawer/foes?q=gobl").text
    assert "Add Wight" in w.get("gm", "drawer/foes?q=undead").text


def test_the_log_pages_back_to_its_start(w):
    for number in range(70):
        w.do("ann", "say", text=f"Line {number}")
    newest = w.api("ann", "log").json()
    older = w.api("ann", f"log?before={newest['earlier']}").json()
    assert [line["text"] for line in older["lines"] + newest["lines"]][-70:] == [f"Line {n}" for n in range(70)]
    assert older["earlier"] is None


def test_a_portrait_is_encoded_afresh_and_shown_to_the_table(w):
    assert upload(w, "ann", "Brann", picture("JPEG")).json()["ok"]
    served = w.get("bob", f"picture/{w.creature('Brann').portrait}")
    assert Image.open(io.BytesIO(served.content)).format == "WEBP"


@pytest.mark.parametrize(("data", "error"), [(b"<svg/>", "not a JPEG"), (picture().read()[:-30], "damaged")])
def test_a_bad_portrait_says_why_and_leaves_nothing(w, data, error):
    file = io.BytesIO(data)
    file.name = "me.png"
    assert error in upload(w, "ann", "Brann", file).json()["error"]
    assert not Picture.objects.exists()


def test_nobody_uploads_a_portrait_for_anothers_character(w):
    assert upload(w, "bob", "Brann", picture()).status_code == 404
