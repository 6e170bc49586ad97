"""The addresses that the secrecy tests compare are real: each route and each drawer answers somebody."""

import io
import json
from collections import Counter

import pytest
from django.test import Client

from tests.web import addresses, screens
from tests.web.addresses import ROUTES, SUBJECTS, Addresses, drawers_of
from tests.web.folders import make_at_home
from tests.web.furnished import Fighting, ThreeD6Fighting, picture
from tests.web.notice_cases import WEBHOOK
from tests.web.test_map_pictures import painting
from vtt.models import Account


def _file(data):
    return io.BytesIO(data)


def _json(**fields):
    return {"file": _file(json.dumps(fields).encode())}


def _exported_adventure(w):
    return w.get("gm", Addresses(w).of("export_adventure")[0]).content


# What to post to each route that takes only a POST, where an empty form will not do.
FORMS = {
    "upload_portrait": lambda w: {"picture": picture()},
    "upload_note_picture": lambda w: {"picture": picture()},
    "upload_monster_picture": lambda w: {"picture": picture()},
    "upload_place_picture": lambda w: {"picture": picture()},
    "upload_post_picture": lambda w: {"picture": picture()},
    "upload_character": lambda w: {"character": _file(w.get("gm", f"character-{w.id('Brann')}.json").content)},
    "open_link": lambda w: {"link": f"https://table.example/s/{w.seats['ann'].token}/"},
    "bring_character": lambda w: {"character": make_at_home(w.client("gm"), "Wren").creature},
    "connect_discord": lambda w: {"address": WEBHOOK},
    "upload_underlay": lambda w: {"picture": picture()},
    "upload_map": lambda w: {"map": _file(painting())},
    "upload_kept": lambda w: {"file": _file(json.dumps({"key": "k", "table": [{"name": "T", "rows": "A"}]}).encode())},
    "upload_cuts": lambda w: _json(source="1. Hall\nBare.\n", name="A", pictures={}, cuts=[0, 2]),
    "upload_hexmap": lambda w: _json(
        key="k",
        name="A",
        miles="6",
        layout="odd_rows",
        terrain={"a": "sea"},
        read={"hexes": {"a": [1001]}, "sites": [], "roads": [], "rivers": []},
    ),
    "upload_adventure": lambda w: _json(key="k", name="A", rooms=[{"name": "Hall"}]),
    "upload_adventure_file": lambda w: {"key": "k", "file": _file(_exported_adventure(w))},
}
# What must have happened first.
BEFORE = {
    "bring_back": lambda w: w.client("gm").post(f"/t/{w.seats['gm'].id}/delete"),
    "imported": lambda w: w.client("gm").post("/import/", {"archive": _file(w.get("gm", "campaign.zip").content)}),
}
# These act, and then send the browser to a page.
REDIRECTS = {
    "personal_link",
    "bring_character",
    "keep_character",
    "open_link",
    "logout",
    "change_gms",
    "connect_discord",
    "delete_campaign",
    "bring_back",
}
# These need a push service, and test_push_devices.py tries them.
FOR_A_DEVICE = {"push_subscribe", "push_choose", "push_test", "push_remove", "push_renew"}


@pytest.mark.parametrize("name", [each for each in ROUTES if each not in FOR_A_DEVICE])
def test_a_route_answers_the_gm_who_is_also_the_host(monkeypatch, name):
    w = Fighting(monkeypatch)
    found = Addresses(w).of(name)
    assert found, f"Nothing in tests/web/furnished.py gives {name!r} a subject."
    client, url = Client() if name == "join" else w.client("gm"), w.url("gm", found[0])
    client.force_login(Account.objects.get(is_host=True))
    BEFORE.get(name, id)(w)
    response = client.get(url, headers=w.bearer("gm"))
    if response.status_code == 405:
        response = client.post(url, FORMS[name](w) if name in FORMS else {})
    expected = 302 if name in REDIRECTS else 200
    assert response.status_code == expected, f"See ARGUMENTS in {addresses.__file__}, and FORMS in {__file__}."


@pytest.mark.parametrize("world", [Fighting, ThreeD6Fighting])
def test_every_drawer_opens_with_its_subjects(monkeypatch, world):
    w = world(monkeypatch)
    found = Addresses(w).of("drawer")
    for who in ("gm", "ann"):
        answers = screens.straight_from_the_views(w, who, found)
        for name, drawer in drawers_of(w.game).items():
            own = [
                each for each in found if each.split("/")[1] == name and (name not in SUBJECTS or each.count("/") > 1)
            ]
            opens = any(answers[each].status == 200 for each in own)
            assert opens == (who == "gm" or not drawer.gm_only) or (who, name) == ("gm", "handouts"), (
                f"{who} and the drawer {name!r}: see SUBJECTS in {addresses.__file__}."
            )


@pytest.mark.parametrize("world", [Fighting, ThreeD6Fighting])
def test_a_drawer_that_heeds_a_subject_is_given_some(monkeypatch, world):
    w = world(monkeypatch)
    for name in drawers_of(w.game).keys() - SUBJECTS.keys():
        bare, about = screens.straight_from_the_views(w, "gm", [f"drawer/{name}", f"drawer/{name}/nothing"]).values()
        assert bare == about, f"Add {name!r} to SUBJECTS in {addresses.__file__}."


def test_most_of_what_is_compared_after_each_command_is_a_real_answer(monkeypatch):
    w = Fighting(monkeypatch)
    answers = screens.straight_from_the_views(w, "ann", Addresses(w, brief=True).at_a_seat())
    statuses = Counter(each.status for each in answers.values())
    assert statuses[200] > statuses[404], statuses
