import json

import pytest
from django.test import Client

from vtt.actions.parsing import COMMANDS


def test_a_script_plays_from_the_offers_in_its_view(w):
    w.fight()
    w.hp("Mab", "=0")
    [alert] = w.api("ann", "view").json()["view"]["alerts"]
    answer = w.api("ann", "commands", {**alert["rescues"][0]["command"], "key": "k1", "faces": [2]})
    assert (answer.status_code, answer.json()["log"][0]["rule"]) == (200, "rescue")
    assert w.creature("Mab").hp == 1


def test_a_refusal_names_its_rule_and_offers_the_gm_a_way_through(w):
    w.fight("Foes")
    attack = {"command": "attack", "attackers": [w.id("Brann")], "targets": [w.id("Goblin 1")]}
    refused = w.api("ann", "commands", {**attack, "key": "k1"})
    assert (refused.status_code, refused.json()["rule"], refused.json().get("retry")) == (409, "round", None)
    retry = w.api("gm", "commands", {**attack, "key": "k1"}).json()["retry"]["command"]
    assert w.api("gm", "commands", {**retry, "key": "k2"}).json()["ok"]
    assert w.log("ann")[-1] == "The GM overrules a rule."


def test_a_seat_lists_only_the_commands_that_it_may_send(w):
    theirs, gms = (w.api(who, "commands").json() for who in ("ann", "gm"))
    assert "attack" in theirs
    assert "undo" in gms.keys() - theirs.keys()


@pytest.mark.parametrize("path", ["view", "log", "commands"])
def test_only_a_token_opens_the_api(w, path):
    assert w.client("gm").get(f"/api/v1/{path}").status_code == 401
    assert Client().get(f"/api/v1/{path}", headers={"Authorization": "Bearer nope"}).status_code == 401


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("{", "one JSON object"),
        ("[" * 5000, "one JSON object"),
        ('{"key": "k", "command": "say", "text": "\\ud800"}', "one JSON object"),
        ({"command": "say", "text": "hi"}, "`key`"),
        ({"key": "k", "command": ["say"]}, "no such command"),
        ({"key": "k", "command": "say"}, "Text is needed"),
        ({"key": "k", "command": "say", "text": "hi", "to": "x"}, "no field called to"),
        ({"key": "k", "command": "say", "text": "a\0"}, "control characters"),
        ({"key": "k", "command": "say", "text": "a" * 2001}, "2000 characters"),
        ({"key": "k", "command": "say", "text": "a" * 70_000}, "64 KB"),
        ({"key": "k", "command": "say", "text": "a" * 400_000}, "64 KB"),
        ({"key": "k", "command": "add_foe", "name": "X", "hp": "3", "ac": "low"}, "AC must be a whole number"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_says_why_and_changes_nothing(w, body, error):
    before = w.log("gm")
    answer = w.api("gm", "commands", body if isinstance(body, str) else json.dumps(body))
    assert answer.status_code == 400
    assert error in answer.json()["error"]
    assert w.log("gm") == before


def test_keys_belong_to_a_seat(w):
    for who in ("ann", "bob"):
        w.do(who, "say", key="same", text=who)
    assert w.log("gm")[-2:] == ["ann", "bob"]


def test_no_command_has_a_field_that_the_request_itself_uses():
    assert [name for name, kind in COMMANDS.items() if "key" in kind.__struct_fields__] == []


def test_a_script_can_ask_for_the_ids_of_carriers_caches_and_applicants(w):
    w.do("gm", "add_carrier", kind="mule")
    w.do("gm", "give_loot", loot="100 gp")
    w.do("gm", "leave_load", coins={"gp": 100})
    w.do("gm", "add_applicant", trade="porter")
    seen = w.api("ann", "view?with=haul,hirelings").json()
    w.do("ann", "fetch_cache", cache=seen["haul"]["caches"][0]["id"])
    w.do("ann", "edit_carrier", carrier=seen["haul"]["carriers"][0]["carrier"]["id"], name="Moll")
    assert seen["hirelings"]["market"]["applicants"][0]["id"]
    assert seen["view"]["clock"]["day"] == 1
    assert "haul" not in w.api("ann", "view").json()
    assert w.api("ann", "view?with=secrets").status_code == 400
