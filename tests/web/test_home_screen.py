import re

import pytest
from django.conf import settings
from django.test import Client
from PIL import Image


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        assert "{}x{}".format(*Image.open(settings.ASSETS / icon["src"][1:]).size) == icon["sizes"]


def test_the_worker_keeps_all_that_the_offline_page_needs(client):
    needed = set(re.findall(r'"(/static/[^"?]+)\?offline"', page := client.get("/offline/").text))
    assert needed == set(re.findall(r'"(/static/[^"?]+)', page))
    assert needed == set(re.findall(r'"(/static/(?!js/worker/|icons/)[^"]+)"', client.get("/service-worker.js").text))


def test_the_offline_page_holds_nothing_of_its_reader(w):
    assert w.get("ann", "/offline/").text == Client().get("/offline/").text


def test_an_app_without_the_browsers_cookies_reaches_its_seat_by_a_pasted_link(w):
    app, seat = Client(), w.seats["ann"]
    assert "Paste a link" in app.get("/").text
    opened = app.post("/open/", {"link": f" Mine: <https://table.example/s/{seat.token}> "}, follow=True)
    assert (opened.status_code, opened.redirect_chain[-1][0]) == (200, f"/t/{seat.id}/")


def test_a_pasted_invitation_leads_to_this_servers_own_page(w):
    link = f"https://elsewhere.example/join/{w.campaign.invite}/"
    assert Client().post("/open/", {"link": link}).url == f"/join/{w.campaign.invite}/"


@pytest.mark.parametrize("link", ["", "https://elsewhere.example/", "/s/"])
def test_what_is_no_link_is_refused_in_words(w, link):
    assert "neither a personal link nor an invitation" in Client().post("/open/", {"link": link}).text


def test_someone_with_no_account_can_sign_out(w):
    assert "Sign out" in w.get("ann", "/").text
    w.client("ann").post("/logout/")
    assert w.get("ann", f"print-{w.id('Brann')}").status_code == 404
