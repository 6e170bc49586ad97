"""Second GMs, handing over, deleting and bringing back."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests.web.test_people import invitation
from vtt.actions import seating
from vtt.models import Campaign, LogEntry
from vtt.server import housekeeping


def post(w, who, path, **fields):
    return w.client(who).post(f"/t/{w.seats[who].id}/{path}", {name: w.seats[each].id for name, each in fields.items()})


def bring_back(w, who):
    return w.client(who).post(f"/bring-back/{w.seats[who].id}/").status_code


def gms(w):
    return [person["name"] for person in w.api("bob", "view").json()["people"] if person["gm"]]


def test_a_second_gm_sees_the_secrets_and_can_undo_the_firsts_steps(w):
    w.keep_secrets()
    post(w, "gm", "gms", promoted="ann")
    assert gms(w) == ["Gus", "Ann"]
    assert "Shade" in w.get("ann").text
    step = w.hp("Brann", "-3").step
    w.do("ann", "undo", step=step)
    assert w.creature("Brann").hp == 10
    assert "Ann is now a GM." in w.log("bob")


def test_a_gm_who_hands_over_is_a_player_and_sees_no_more_secrets(w):
    w.keep_secrets()
    post(w, "gm", "gms", heir="ann")
    assert gms(w) == ["Ann"]
    assert "Shade" not in w.get("gm").text + str(w.log("gm"))
    assert not w.send("gm", "start_fight").ok
    assert post(w, "gm", "gms", promoted="gm").status_code == 404


def test_the_last_gm_cannot_step_down(w):
    assert "needs a GM" in post(w, "gm", "gms", demoted="gm").text
    assert gms(w) == ["Gus"]


def test_nobody_from_another_table_is_made_gm(w):
    w.seats["far"] = seating.join(seating.found_campaign("Elsewhere", "house", "Odo", None).campaign, "Far", None)[0]
    assert post(w, "gm", "gms", heir="far").status_code == 409
    assert gms(w) == ["Gus"]


def test_a_deleted_campaign_is_closed_until_its_gm_brings_it_back(w):
    before, link = w.api("ann", "view").json(), invitation(w)
    w.client("ann")
    post(w, "gm", "delete")
    assert (w.get("gm").status_code, w.api("ann", "view").status_code) == (404, 401)
    assert Client().get(link).status_code == Client().get(f"/s/{w.seats['ann'].token}/").status_code == 404
    assert not w.send("gm", "say", text="Hello?").ok
    assert "The Barrow" not in w.client("ann").get("/").text
    assert "Bring it back" in w.client("gm").get("/").text
    assert (bring_back(w, "ann"), bring_back(w, "gm")) == (404, 302)
    assert w.api("ann", "view").json() == before


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
def test_it_is_kept_for_thirty_days(w, days, kept):
    other = seating.found_campaign("Elsewhere", "house", "Odo", None).campaign
    post(w, "gm", "delete")
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        housekeeping.sweep()
        assert bring_back(w, "gm") == (302 if kept else 404)
    assert LogEntry.objects.exists() == kept
    assert Campaign.objects.filter(id=other.id).exists()
