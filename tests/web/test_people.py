from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from vtt.models import Account, Campaign, Seat

PASSWORD = "tallow and twine"


def sign_up(name, client=None):
    client = client or Client()
    assert client.post("/signup/", {"name": name, "password": PASSWORD}).status_code == 302
    return client


def signed_in(name):
    client = Client()
    assert client.post("/login/", {"username": name, "password": PASSWORD}).status_code == 302
    return client


def invitation(w):
    return f"/join/{Campaign.objects.get(id=w.campaign.id).invite}/"


def test_one_person_is_gm_here_and_player_there(w):
    client = sign_up("Rowan Ash")
    client.post("/new/", {"name": "My Keep", "preset": "classic"})
    client.post(invitation(w), {"name": "Rowan"})
    lobby = signed_in("rowan ash").get("/").text
    assert all(words in lobby for words in ("My Keep", "You are the GM", "The Barrow", "Playing as Rowan"))


@pytest.mark.parametrize(("name", "password", "error"), [("ROWAN", PASSWORD, "taken"), ("Ash", "short", "too short")])
def test_a_bad_sign_up_says_why(name, password, error):
    sign_up("Rowan")
    assert error in Client().post("/signup/", {"name": name, "password": password}).text


def test_a_player_joins_with_just_a_name(w):
    assert "The Barrow" in Client().post(invitation(w), {"name": "Cy"}, follow=True).text
    assert w.log("gm")[-1] == "Cy takes a seat."


@pytest.mark.parametrize("name", ["ann", "GM", " "])
def test_nobody_joins_under_a_taken_or_empty_name(w, name):
    assert 'class="error"' in Client().post(invitation(w), {"name": name}).text
    assert Seat.objects.count() == 3


def test_opening_the_invitation_again_leads_to_the_same_seat(w):
    assert w.client("ann").get(invitation(w)).url == f"/t/{w.seats['ann'].id}/"


@pytest.mark.parametrize("reopen", [True, False])
def test_a_withdrawn_invitation_admits_nobody(w, reopen):
    old = invitation(w)
    w.do("gm", "set_invite", open=reopen)
    assert Client().post(old, {"name": "Cy"}).status_code == 404


def test_a_password_opens_the_seat_on_another_device(w):
    sign_up("Ann", w.client("ann"))
    assert signed_in("Ann").get(f"/t/{w.seats['ann'].id}/").status_code == 200


def test_a_personal_link_opens_the_seat_and_not_the_account(w):
    own_table = sign_up("Ann", w.client("ann")).post("/new/", {"name": "Ann's own", "preset": "house"}).url
    stranger = Client()
    assert stranger.get(f"/s/{w.seats['ann'].token}/", follow=True).status_code == 200
    assert stranger.get(own_table).status_code == 404


def test_reissuing_a_link_shuts_every_old_way_in(w):
    sign_up("Ann", w.client("ann"))
    link = w.do("gm", "reissue_link", seat=w.seats["ann"].id).link
    assert (w.get("ann").status_code, w.api("ann", "view").status_code) == (404, 401)
    assert "Brann" in Client().get(link, follow=True).text


def test_a_removed_players_character_stays_for_the_gm(w):
    w.do("gm", "remove_seat", seat=w.seats["bob"].id)
    assert w.get("bob").status_code == 404
    assert w.do("gm", "roll_check", creature=w.id("Mab"), check="int").log


def test_a_gm_with_a_password_can_replace_their_own_link(w):
    gm = w.seats["gm"]
    assert "password first" in w.send("gm", "reissue_link", seat=gm.id).error
    Seat.objects.filter(id=gm.id).update(account=Account.objects.create(name="Gus"))
    link = w.do("gm", "reissue_link", seat=gm.id).link
    assert (w.api("gm", "view").status_code, Client().get(link).status_code) == (401, 302)
    assert Seat.objects.get(id=gm.id).account.name == "Gus"


def test_a_whisper_that_could_be_for_two_people_is_not_sent(w):
    w.do("bob", "rename_seat", name="Ann B")
    assert "Ann B or Ann" in w.send("gm", "say", text="/w Ann B careful").error
    w.do("gm", "say", text='/w "Ann" B careful')
    w.do("bob", "rename_seat", name="Brann")
    assert "could be for" in w.send("gm", "say", text="/w Brann you are a doppelganger").error
    assert ("B careful" in w.log("ann"), "careful" in str(w.log("bob"))) == (True, False)


@pytest.mark.parametrize(("replace", "status"), [(True, 404), (False, 302)])
def test_removing_a_player_can_replace_the_invitation(w, replace, status):
    old, bob = invitation(w), w.seats["bob"].id
    assert "replace the invitation" in w.get("gm", f"drawer/remove/{bob}").text
    w.do("gm", "remove_seat", seat=bob, replace_invite=replace)
    assert Client().post(old, {"name": "Bob"}).status_code == status
    assert Client().post(invitation(w), {"name": "Cy"}).status_code == 302


@pytest.mark.parametrize("mine", [True, False])
def test_signing_in_on_a_guests_browser_asks_whose_the_seat_is(w, mine):
    sign_up("Rowan")
    shared, ann = w.client("ann"), w.seats["ann"].id
    asking = shared.post("/login/", {"username": "Rowan", "password": PASSWORD}).url
    assert "I am Ann at The Barrow" in shared.get(asking).text
    assert Seat.objects.get(id=ann).account is None
    assert shared.post(asking, {"mine": [ann, w.seats["bob"].id] * mine}).url == "/"
    assert list(Account.objects.get().seats.values_list("id", flat=True)) == [ann] * mine
    shared.post("/logout/")
    assert shared.get(f"/t/{ann}/").status_code == (404 if mine else 200)


def test_a_personal_link_or_a_sign_up_takes_nobody_elses_seat(w):
    assert "I am not Ann" in w.client("ann").get("/signup/").text
    w.client("ann").post("/signup/", {"name": "Rowan", "password": PASSWORD, "not_mine": w.seats["ann"].id})
    rowan = signed_in("Rowan")
    asking = rowan.get(f"/s/{w.seats['bob'].token}/").url
    assert rowan.post(asking).url == f"/t/{w.seats['bob'].id}/"
    assert not Account.objects.get().seats.exists()
    assert rowan.post("/claim/?next=//elsewhere.invalid/").url == "/"


def test_a_returning_player_is_offered_a_way_to_sign_in(w):
    sign_up("Ann", w.client("ann"))
    table, login = f"/t/{w.seats['ann'].id}/", f"/login/?next={invitation(w)}"
    assert 'href="/login/"' in Client().get(table).text
    assert f'href="{login}"' in Client().get(invitation(w)).text
    back = Client().post(login, {"username": "Ann", "password": PASSWORD}, follow=True)
    assert back.redirect_chain[-1][0] == table


def test_a_session_lasts_while_it_is_used(w):
    client, began = w.client("ann"), timezone.now()
    for days, status in ((300, 200), (600, 200), (1000, 404)):
        with time_machine.travel(began + timedelta(days=days)):
            assert client.get(f"/t/{w.seats['ann'].id}/").status_code == status
