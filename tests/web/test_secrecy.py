"""Two campaigns that differ only in secrets give a player the same bytes, on screen, by push and in Discord."""

import pytest

from tests.web.every_case import CASES
from tests.web.secrecy import compare
from vtt.actions.parsing import COMMANDS


def test_every_command_has_a_case():
    assert set(COMMANDS) - {case.command for case in CASES.values()} == set()


@pytest.mark.usefixtures("panels_rendered_once")
@pytest.mark.parametrize("name", CASES)
def test_a_player_cannot_tell_two_campaigns_apart(monkeypatch, caplog, name):
    compare.after_a_command(monkeypatch, CASES[name])
    assert not [each for each in caplog.records if each.exc_info], "A notice that fails is only logged."


@pytest.mark.parametrize("world", dict.fromkeys(case.world for case in CASES.values()))
def test_no_address_tells_them_apart(monkeypatch, world):
    compare.at_every_address(monkeypatch, world)


def test_a_secret_roll_sends_players_no_frame(w):
    w.frames.clear()
    w.do("gm", "say", text="/gmroll 1d6")
    assert list(w.frames) == ["gm"]


def test_hidden_and_missing_creatures_are_refused_alike(w):
    hidden = w.keep_secrets()
    errors = {w.send("ann", "attack", attackers=[w.id("Brann")], targets=[each]).error for each in (hidden, "nobody")}
    assert len(errors) == 1


def test_a_whisper_and_a_roll_to_oneself_are_kept_from_the_gm(w):
    w.frames.clear()
    w.do("ann", "say", text="/w Bob the GM is bluffing")
    w.do("ann", "say", text="/selfroll d20 nerve")
    assert "gm" not in w.frames
    assert "bluffing" not in w.get("gm", f"?as={w.seats['ann'].id}").text
    assert w.log("bob")[-1] == "the GM is bluffing"


def test_the_gm_watching_a_player_sees_no_secrets(w):
    w.keep_secrets()
    page = w.get("gm", f"?as={w.seats['ann'].id}").text
    assert "Brann" in page
    assert "Shade" not in page


def test_a_blind_roll_shows_its_result_only_once_revealed(w):
    assert [line.result for line in w.do("ann", "say", text="/br 1d1+41").log] == ["?"]
    blind = w.api("gm", "log").json()["lines"][-1]
    w.do("gm", "reveal_roll", entry=blind["id"])
    assert blind["result"] == w.api("bob", "log").json()["lines"][-1]["result"] == "42"


def test_monsters_are_numbered_as_they_are_revealed(w):
    w.do("gm", "add_monsters", monster="goblin", count="3", hidden=True)
    w.do("gm", "reveal", creatures=[w.game.roster()[-1].id])
    assert [row["name"] for row in w.api("ann", "view").json()["view"]["sides"][1]["rows"]][-1] == "Goblin 3"


def test_stacking_does_not_betray_a_secret(w):
    brann = w.id("Brann")
    w.do("ann", "buy", creature=brann, ware="arrow")
    arrows = w.creature("Brann").pack.find("arrow")
    w.do("gm", "set_truth", holder=brann, item=arrows.id, bonus=-1, cursed=True)
    w.do("ann", "give", holder=brann, item=arrows.id, to="stash", count=1)
    w.do("ann", "give", holder="stash", item=w.game.stash.find("arrow").id, to=brann)
    w.do("ann", "buy", creature=brann, ware="arrow")
    assert [(item.count, item.truth.cursed) for item in w.creature("Brann").pack.items if item.ware == "arrow"] == [
        (40, True)
    ]
    assert ("share its secret" in str(w.log("gm")), "secret" in str(w.log("ann"))) == (True, False)
