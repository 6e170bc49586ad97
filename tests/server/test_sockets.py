"""Who gets a socket, and what is refused on one."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rules.table.table import STALE
from tests.server.client import Seat, post_form, request, submit
from vtt.actions.parsing import LARGEST
from vtt.live.consumers import UNSEATED
from vtt.uploads.limits import LARGEST_MESSAGE


def refusal(socket):
    with pytest.raises(InvalidStatus) as refused, socket:
        pass
    return refused.value.response.status_code


def test_a_socket_starts_at_the_number_of_its_seat(quiet_table):
    snapshot = quiet_table.robin.snapshot()
    with quiet_table.robin.socket() as robin:
        assert robin.hello == {"beat": snapshot["n"], "epoch": snapshot["epoch"], "gm": False}


@pytest.mark.parametrize("headers", [{}, {"Cookie": "rushlight_session=madeupmadeupmadeup"}])
def test_a_stranger_gets_no_socket(quiet_table, headers):
    assert refusal(quiet_table.robin.socket(additional_headers=headers)) == 403


def test_a_seat_opens_no_socket_but_its_own(quiet_table, table):
    uri = quiet_table.gm.handshake()["uri"]
    assert refusal(quiet_table.robin.socket(uri=uri)) == 403
    assert refusal(table.gm.socket(uri=uri)) == 403


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://127.0.0.1:1"])
def test_a_foreign_or_missing_origin_is_refused(quiet_table, origin):
    assert refusal(quiet_table.gm.socket(origin=origin)) == (400 if origin == "null" else 403)


def test_an_unknown_path_is_refused(quiet_table):
    assert refusal(quiet_table.gm.socket(uri=quiet_table.gm.handshake()["uri"] + "s")) == 403


BAD_FRAMES = {
    "empty": ("", "one JSON object"),
    "cut short": ('{"key": "a", "command": ', "one JSON object"),
    "a list": ("[]", "one JSON object"),
    "nested": ('{"key": "a", "text": ' + "[" * 30_000, "one JSON object"),
    "half a character": ('{"key": "a", "command": "say", "text": "\\ud800"}', "one JSON object"),
    "binary": (json.dumps(request("say", text="Hello")).encode(), "one JSON object"),
    "no key": ({"command": "say", "text": "Hello"}, "`key`"),
    "unknown command": (request("fly"), "no such command"),
    "unknown field": (request("say", text="Hello", loudly=True), "no field called loudly"),
    "wrong type": (request("say", text=["Hello"]), "Text should be"),
    "oversized": (request("say", text="a" * LARGEST), "64 KB"),
}


@pytest.mark.parametrize(("frame", "error"), BAD_FRAMES.values(), ids=BAD_FRAMES)
def test_a_bad_frame_gets_an_error_and_changes_nothing(quiet_table, frame, error):
    before = quiet_table.gm.snapshot()
    with quiet_table.gm.socket() as gm:
        answer = gm.ask(frame)
        assert not answer["ok"]
        assert error in answer["error"]
        assert gm.wait_for("beat")["beat"] == before["n"]
    assert quiet_table.gm.snapshot() == before


def test_a_frame_too_large_to_read_closes_only_its_own_socket(table):
    with table.gm.socket() as gm, table.robin.socket() as robin:
        # The server may hang up before all of it has gone.
        with suppress(ConnectionClosed):
            robin.send(request("say", text="a" * LARGEST_MESSAGE))
        assert robin.close_code() in (1009, None)
        gm.do("say", text="Still here")
        assert gm.frame_with("Still here")["n"] == gm.hello["beat"] + 1


def test_a_player_cannot_send_a_gm_command(quiet_table):
    before = quiet_table.gm.snapshot()
    with quiet_table.robin.socket() as robin:
        assert robin.ask(request("start_fight"))["error"] == "Only the GM can do that."
    assert quiet_table.gm.snapshot() == before


def test_a_stale_click_is_refused(table):
    token = table.start_fight()
    with table.gm.socket() as gm:
        gm.do("advance", token=token)
        before = table.gm.snapshot()
        assert gm.ask(request("advance", token=token))["error"] == STALE
    assert table.gm.snapshot() == before


@pytest.mark.parametrize("command", ["remove_seat", "reissue_link"])
def test_losing_a_seat_closes_all_its_sockets(table, command):
    with table.robin.socket() as phone, table.robin.socket() as laptop, table.sam.socket() as sam:
        table.gm.do(command, seat=table.robin.id)
        table.gm.do("say", text="Now that Robin has gone")
        assert phone.close_code() == laptop.close_code() == UNSEATED
        assert phone.frames == laptop.frames == []
        assert sam.frame_with("Now that Robin has gone")
    assert refusal(table.robin.socket()) == 403
    assert table.robin.post(request("say", text="Hello?")).status_code == 401


def test_a_reissued_link_opens_the_same_seat(table):
    link = table.gm.do("reissue_link", seat=table.robin.id)["link"]
    again = Seat.from_link(table.gm.url + link)
    with again.socket() as robin:
        robin.do("say", text="Back again")
        assert robin.frame_with("Back again")
    assert again.id == table.robin.id


def test_deleting_a_campaign_closes_its_sockets(table):
    with table.gm.socket() as gm, table.robin.socket() as robin:
        table.gm.http.get("/login/")
        post_form(table.gm.http, f"/t/{table.gm.id}/delete")
        assert gm.close_code() == robin.close_code() == UNSEATED


def test_a_socket_is_told_when_its_seat_changes_sides(table):
    with table.gm.socket() as gm, table.robin.socket() as robin:
        table.gm.http.get("/login/")
        post_form(table.gm.http, f"/t/{table.gm.id}/gms", heir=table.robin.id)
        gm.until(lambda message: message.get("gm") is False)
        robin.until(lambda message: message.get("gm"))
        robin.do("say", text="/gmroll 1d6 ambush")
        robin.do("say", text="All is quiet")
        gm.frame_with("All is quiet")
    assert "ambush" not in str(gm.heard)


@pytest.mark.parametrize("path", ["drawer/record?q=a%00", "drawer/history/a%00", "?as=%00"])
def test_nul_never_reaches_the_database(quiet_table, path):
    gm = quiet_table.gm
    assert gm.http.get(f"/t/{gm.id}/{path}").status_code == 400
    assert gm.script.get("/", headers={"Cookie": 'rushlight_session="abcdefgh\\000"'}).status_code == 400
    assert gm.post(request("say", text="a\0")).status_code == 400
    assert "Null characters" in submit(gm.http, "/login/", username="a\0", password="b").text
