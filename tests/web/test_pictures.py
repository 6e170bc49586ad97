"""Emblems, and who gets the pictures of monsters and places."""

from xml.etree import ElementTree

from django.test import Client

from rules.looks.names import ICONS
from tests.web.crawl_cases import arrive, door
from tests.web.furnished import picture
from tests.web.library_cases import hag
from vtt.models import Picture


def post(w, who, address):
    return w.client(who).post(w.url(who, address), {"picture": picture()})


def statuses(w):
    [stored] = Picture.objects.all()
    return [w.get(who, f"picture/{stored.id}").status_code for who in ("gm", "ann")]


def test_every_emblem_is_a_small_drawing_that_a_browser_keeps(db):
    for name in ICONS:
        response = Client().get(f"/emblems/{name}.svg")
        root = ElementTree.fromstring(response.content)
        assert root.get("id") == "emblem"
        assert root.find(".//{http://www.w3.org/2000/svg}path").get("d")
        assert len(response.content) < 6_000
        assert "max-age" in response["Cache-Control"]
    assert Client().get("/emblems/nothing.svg").status_code == 404


def test_a_library_monsters_picture_is_the_gms_until_it_is_seen_under_its_own_name(w):
    entry = hag(w)
    assert post(w, "gm", f"monster-picture/{entry}").json()["ok"]
    w.do("gm", "add_monsters", monster=entry, alias="Crone")
    w.do("gm", "add_monsters", monster=entry, hidden=True)
    assert statuses(w) == [200, 404]
    w.do("gm", "reveal", creatures=[w.id("Mire hag")])
    assert statuses(w) == [200, 200]


def test_a_picture_on_one_monster_is_on_all_of_its_name(w):
    assert post(w, "gm", f"portrait/{w.id('Goblin 1')}").json()["ok"]
    rows = w.api("ann", "view").json()["view"]["sides"][1]["rows"]
    assert {row["portrait"] for row in rows} == {Picture.objects.get().id}


def test_a_places_picture_is_shown_while_the_party_is_there(w):
    assert post(w, "gm", "place-picture/here").json()["error"] == "Take the party to a place first."
    assert post(w, "gm", f"place-picture/{door(w)}").json()["ok"]
    assert statuses(w) == [200, 404]
    w.do("gm", "dismiss", creatures=[each.id for each in w.game.roster() if not each.is_character])
    arrive(w)
    assert statuses(w) == [200, 200]
    assert f"picture/{Picture.objects.get().id}" in w.get("ann").text


def test_a_player_gives_no_picture_to_a_monster_or_a_place(w):
    for address in (f"portrait/{w.id('Goblin 1')}", f"monster-picture/{hag(w)}", f"place-picture/{door(w)}"):
        assert post(w, "ann", address).status_code == 404
    assert not Picture.objects.exists()
