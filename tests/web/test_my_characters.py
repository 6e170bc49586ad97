"""Characters with no campaign, their copies to and from a table, and the lobby's list."""

import html
import io
import json
import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext

from rules.character_files import folders
from rules.options import PRESETS
from tests.web.addresses import ROUTES, Addresses
from tests.web.cases import kill
from tests.web.folders import make_at_home, open_folder
from tests.web.furnished import Fighting, picture
from tests.web.test_people import PASSWORD, sign_up
from tests.web.world import SCORES
from vtt import throttle
from vtt.accounts import access
from vtt.actions import seating
from vtt.actions.parsing import COMMANDS
from vtt.models import Account, Campaign, Character, Picture, Seat
from vtt.screen.drawers.registry import DRAWERS, FOLDER_DRAWERS
from vtt.storage import played
from vtt.uploads import portraits


@pytest.fixture
def ann(w):
    """Her browser, once she has set a password."""
    assert w.client("ann").post("/signup/", {"name": "Ann", "password": PASSWORD}).status_code == 302
    return w.client("ann")


def bring(w, client, creature, page="one"):
    return client.post(w.url("ann", "bring"), {"character": creature, "csrfmiddlewaretoken": page})


def keep(w, client, name, page="one"):
    return client.post(w.url("ann", f"keep-{w.id(name)}"), {"csrfmiddlewaretoken": page})


def names(game):
    return sorted(each.name for each in game.roster() if each.is_character)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_control_in_a_folder_leads_to_what_works_there(preset):
    client = sign_up("Rowan")
    home = make_at_home(client, "Wren", preset)
    assert home.send("add_item", holder=home.creature, name="sword, 3 torches, healing potion, scroll").ok
    items = ",".join(item.id for item in home.game.creatures[home.creature].pack.items)
    own = ["edit", "shop", "history", *["points"] * (preset == "three-d6")]
    screens = ["new", "import", f"sheet/{home.creature}?open=learning,{items}", *(f"{e}/{home.creature}" for e in own)]
    for screen in screens:
        response = client.get(home.url(f"drawer/{screen}"))
        assert response.status_code == 200, screen
        assert set(re.findall(r'href="#([a-z]+)', response.text)) <= FOLDER_DRAWERS, screen
        # Three forms are still drawn, but with no button to send them.
        sent = {json.loads(html.unescape(e))["command"] for e in re.findall('data-command="(.*?)"', response.text)}
        assert sent - {"read_item", "roll_check", "skill_check"} <= folders.COMMANDS, screen
        assert not re.search('Read it<|type="submit" class="score"', response.text)
    assert "Wren" in client.get(home.url(f"print-{home.creature}")).text
    file = client.get(home.url(f"character-{home.creature}.json")).content
    assert client.post(home.url("character"), {"character": io.BytesIO(file)}).json()["ok"]
    assert home.send("delete_character", creature=home.creature).ok
    assert names(home.game) == ["Wren"]
    assert client.get("/").text.count("Story of Wren") == 1


def test_a_folder_is_made_once_and_only_for_a_real_preset():
    client = sign_up("Rowan")
    assert open_folder(client) == open_folder(client) != open_folder(client, "classic")
    assert client.post("/characters/new/", {"preset": "chess"}).status_code == 400
    assert Client().post("/characters/new/", {"preset": "house"}).url.startswith("/login/")
    assert Campaign.objects.count() == 2


def test_a_folder_is_no_table():
    client = sign_up("Rowan")
    home = make_at_home(client, "Wren")
    assert (home.seat.is_gm, home.seat.campaign.invite) == (False, None)
    assert f'href="{home.url()}"' not in client.get("/").text
    assert Client().get(f"/s/{home.seat.token}/").status_code == 404
    assert Client().get("/api/v1/view", headers={"Authorization": f"Bearer {home.seat.token}"}).status_code == 401
    assert home.send("say", text="Hello").error == folders.NEEDS_A_TABLE
    assert home.send("hire_retainer", employer=home.creature).error == folders.NEEDS_A_TABLE
    assert not home.send("set_invite").ok
    assert all(COMMANDS[name].for_players for name in folders.COMMANDS - {"keep_character"})
    for name in {name for name, _ in DRAWERS} - FOLDER_DRAWERS:
        assert client.get(home.url(f"drawer/{name}")).status_code == 404, name


def test_a_folders_other_routes_find_nothing_and_nobody_else_gets_in(monkeypatch):
    w, owner, stranger = Fighting(monkeypatch), sign_up("Rowan"), sign_up("Odo")
    home = make_at_home(owner, "Wren")
    for name in (name for name, route in ROUTES.items() if route.at_a_seat):
        url = home.url(Addresses(w).of(name)[0].replace(w.id("Brann"), home.creature))
        for client in [stranger, Client(), *[owner] * (name not in {*access.FOLDER_ROUTES, "story"})]:
            assert {client.get(url).status_code, client.post(url).status_code} <= {404, 405}, name
    assert "Wren" not in stranger.get("/").text


@pytest.mark.parametrize("preset", PRESETS)
def test_nobody_falls_where_no_gm_could_settle_it(preset):
    home = make_at_home(sign_up("Rowan"), "Wren", preset)
    assert "at least 1 HP" in home.send("change_hp", creature=home.creature, change="-99").error
    assert home.send("change_hp", creature=home.creature, change="=1").ok


def test_on_a_public_server_a_player_signs_up_and_makes_characters_but_no_campaign(settings):
    form, client = {"name": "Rowan", "password": PASSWORD}, Client()
    settings.PUBLIC_URL = "https://table.example.org"
    with override_settings(PLAYER_SIGN_UP=True):
        assert client.post("/characters/signup/", form).status_code == 403, "It has no host yet."
    Account.objects.create(name="Host", is_host=True)
    assert client.post("/characters/signup/", form).status_code == 403, "The host has not opened it."
    assert "/characters/signup/" not in client.get("/").text
    settings.PLAYER_SIGN_UP = True
    assert "/characters/signup/" in client.get("/").text
    assert client.post("/characters/signup/", form).url == "/characters/new/"
    assert names(make_at_home(client, "Wren").game) == ["Wren"]
    assert client.post("/new/", {"name": "Mine", "preset": "house"}).status_code == 403


def test_a_folder_does_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr("vtt.storage.folders.MOST_ANSWERS", 3)
    monkeypatch.setattr("vtt.storage.folders.MOST_LINES", 4)
    client = sign_up("Rowan")
    for _ in range(5):
        home = make_at_home(client, "Spare")
        assert client.post(home.url(f"portrait/{home.creature}"), {"picture": picture()}).json()["ok"]
        assert home.send("delete_character", creature=home.creature).ok
    home = make_at_home(client, "Wren")
    with time_machine.travel(timedelta(hours=2)):
        portraits.sweep(home.seat.campaign_id)
    folder = home.seat.campaign
    assert [each.name for each in folder.characters.all()] == ["Wren"]
    assert (folder.steps.count(), folder.log.count(), Picture.objects.count()) == (4, 4, 0)
    assert not folder.steps.exclude(record=None)
    assert "Wren" in client.get(home.url(f"story-{home.creature}?whole")).text


def test_a_copy_is_brought_once_with_its_portrait_and_notes(w, ann):
    home = make_at_home(ann, "Wren", "classic")
    home.send("write_notes", creature=home.creature, notes="Fears geese")
    assert ann.post(home.url(f"portrait/{home.creature}"), {"picture": picture()}).json()["ok"]
    assert "Bring Wren" in w.get("ann", "kept-characters").text
    assert "Bring a copy to The Barrow" in ann.get("/").text
    first, again = bring(w, ann, home.creature), bring(w, ann, home.creature)
    assert first.url == again.url == w.url("ann", f"#sheet/{w.id('Wren')}")
    assert names(w.game) == ["Brann", "Cleo", "Mab", "Wren"]
    assert (w.game.owners[w.id("Wren")], w.game.notes[w.id("Wren")]) == (w.seats["ann"].id, "Fears geese")
    assert w.get("bob", f"picture/{w.creature('Wren').portrait}").status_code == 200
    assert "A copy from their player's own characters" in w.api("gm", "log").json()["lines"][-1]["working"]
    brought, hurt = w.api("gm", "view").json()["last_step"]["handle"], w.hp("Wren", "-2").step
    assert home.game.creatures[home.creature].hp == 7
    w.do("gm", "undo", step=hurt)
    w.do("gm", "undo", step=brought)
    assert "Wren" not in names(w.game)
    bring(w, ann, home.creature, page="two")
    assert "Wren" in names(w.game)


def test_only_ones_own_living_characters_of_that_game_are_brought(w, ann):
    theirs, hero = make_at_home(sign_up("Odo"), "Pike"), make_at_home(ann, "Hale", "three-d6")
    deleted = make_at_home(ann, "Wren")
    deleted.send("delete_character", creature=deleted.creature)
    assert w.get("ann", "kept-characters").text.strip() == ""
    for creature in (theirs.creature, deleted.creature, w.id("Brann"), "", "\0"):
        assert bring(w, ann, creature).status_code == 404
    assert "belongs to another game" in bring(w, ann, hero.creature).text
    assert names(w.game) == ["Brann", "Cleo", "Mab"]


def test_a_seats_link_does_not_open_the_accounts_characters(w, ann):
    home, borrower = make_at_home(ann, "Wren"), Client()
    borrower.get(f"/s/{w.seats['ann'].token}/")
    assert "Brann" in borrower.get("/").text
    assert "Wren" not in borrower.get("/").text + borrower.get(w.url("ann", "kept-characters")).text
    assert bring(w, borrower, home.creature).status_code == 404
    assert "Set a password first" in keep(w, borrower, "Brann").text
    assert names(home.game) == ["Wren"]


def test_a_kept_copy_holds_no_secret_and_is_made_once(w, ann):
    w.keep_secrets()
    assert keep(w, ann, "Brann").url == keep(w, ann, "Brann").url
    (row,) = Character.objects.filter(campaign__folder_of__name="Ann")
    assert row.name == "Brann"
    assert not re.search("Wyrmtooth|Marked|venoms", row.sheet)
    assert keep(w, ann, "Mab").status_code == w.get("ann", f"story-{w.id('Mab')}").status_code == 404
    assert not Picture.objects.exists()


def test_a_homebrew_class_goes_home_and_comes_back(w, ann, monkeypatch):
    w.do("gm", "save_class", name="Gleaner")
    w.do("gm", "save_class", name="Unused")
    key = next(key for key, each in w.game.book.classes.items() if each.name == "Gleaner")
    w.do("ann", "enter_character", name="Tam", character_class=key, level=1, scores=SCORES, hp=4)
    creature = keep(w, ann, "Tam").url.rpartition("/")[2]
    assert list(open_folder(ann).game.book.classes) == [key]
    assert bring(w, ann, creature).status_code == 302
    assert names(w.game).count("Tam") == 2
    monkeypatch.setattr(folders, "MOST_HOMEBREW", 0)
    assert "of each kind of homebrew" in keep(w, ann, "Tam", page="two").text


def test_copies_and_a_folders_size_are_limited(w, ann, monkeypatch, settings):
    monkeypatch.setattr("rules.party.characters.MOST_CHARACTERS", 1)
    assert keep(w, ann, "Brann").status_code == 302
    assert "delete some" in keep(w, ann, "Cleo").text
    settings.RATE_FACTOR = 1
    monkeypatch.setattr(throttle.COPIES, "most", 0)
    assert keep(w, ann, "Cleo").status_code == 429


def test_the_lobby_tells_of_the_living_and_the_dead_without_an_account(w):
    brann = w.id("Brann")
    kill(w)
    w.do("ann", "say_last_words", creature=brann, words="<b>Tell the bees")
    w.do("ann", "bury", creature=brann)
    lobby = w.get("ann", "/").text
    living, dead = lobby.split("Dead and retired")
    assert re.search("Cleo.*Cleric 2.*The Barrow", living, re.S)
    assert re.search("Brann.*Fighter 2.*The Barrow.*Slain by.*&lt;b&gt;Tell the bees", dead, re.S)
    assert "Mab" not in lobby
    assert re.search("joins the party.*last words", w.get("ann", f"story-{brann}").text, re.S)
    w.do("gm", "remove_seat", seat=w.seats["ann"].id)
    assert "Cleo" not in w.get("ann", "/").text


def test_a_story_has_only_what_its_seat_may_read_and_what_stands(w):
    brann = w.id("Brann")
    w.do("gm", "add_condition", creatures=[brann], name="Marked", hidden=True)
    w.do("gm", "add_condition", creatures=[brann], name="Muddy")
    w.do("gm", "undo", step=w.do("gm", "add_condition", creatures=[brann], name="Mistaken").step)
    told = {who: w.get(who, f"story-{brann}?whole").text for who in ("ann", "gm")}
    assert set(re.findall("Marked|Muddy", told["ann"])) == {"Muddy"}
    assert told["ann"].count("Mistaken") == 1, "Only the notice of its undoing is left."
    assert set(re.findall("Marked|Muddy", told["gm"])) == {"Marked", "Muddy"}


def test_the_lobbys_list_takes_two_queries_however_many_campaigns(w, ann, monkeypatch):
    make_at_home(ann, "Wren")
    for number in range(6):
        seating.found_campaign(f"Table {number}", "classic", "Ann", Account.objects.get())
    seats = list(Seat.objects.filter(account__name="Ann").select_related("campaign"))
    with CaptureQueriesContext(connection) as queries:
        assert [each.creature.name for each in played.played_by(seats).characters] == ["Wren", "Cleo", "Brann"]
    assert len(queries) == 2
    monkeypatch.setattr(played, "MOST_LISTED", 1)
    assert len(played.played_by(seats).characters) == 1


def test_a_campaign_from_a_newer_release_does_not_break_the_lobby(w):
    Campaign.objects.update(format=99)
    assert "The Barrow" in w.get("ann", "/").text
