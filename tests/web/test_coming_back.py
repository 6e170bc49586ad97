"""Each seat's place in the log, the card that says what it missed, and the lobby's news."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.web.cases import slay
from tests.web.order_cases import attack
from vtt.storage import campaigns


def newest(w, who):
    return w.api(who, "log").json()["lines"][-1]["id"]


def read(w, who, line=None):
    assert w.client(who).post(w.url(who, "read"), {"line": line or newest(w, who)}).status_code == 200


def words(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def test_nothing_is_missed_on_a_first_visit_or_a_reload(w):
    assert w.get("ann", "missed").text == ""
    read(w, "ann")
    w.do("bob", "say", text="Hello")
    assert w.get("ann", f"missed?seen={newest(w, 'ann')}").text == ""
    assert "1 message from Bob." in w.get("ann", "missed").text


def test_the_card_says_what_happened_and_what_is_wanted(w):
    read(w, "ann")
    first = w.do("gm", "say", text="/w Ann behind you").log[0].id
    w.fight()
    w.do("gm", "attack", attackers=[w.id("Goblin 1")], targets=[w.id("Brann")], faces=[19, 4], overrule=True)
    w.hp("Mab", "-10")
    card = w.get("ann", "missed")
    assert f'data-first="{first}"' in card.text
    assert f'href="#act/{w.id("Brann")}"' in card.text
    for each in (
        "Mab falls, bleeding out. Now at 0 HP.",
        "Brann lost 4 HP, and has 6 of 10.",
        "Round 1 began.",
        "1 whisper from Gus.",
    ):
        assert each in words(card)
    assert "Take your turn" in words(card)


def test_the_card_tells_of_a_rescue_a_fallen_foe_and_an_order_that_failed(w):
    w.fight()
    w.hp("Mab", "-10")
    read(w, "bob")
    w.do("ann", "rescue", helper=w.id("Brann"), victim=w.id("Mab"), faces=[2])
    assert "Brann rescues Mab, at 1 HP." in words(w.get("bob", "missed"))
    w.do("ann", "give_orders", creature=w.id("Brann"), orders=[attack(w)], fallback="hold")
    read(w, "ann")
    w.hp("Goblin 1", "-99")
    w.do("gm", "add_condition", creatures=[w.id("Goblin 2")], name="Asleep")
    for _ in range(6):
        w.do("gm", "run_round", token=w.game.fight.token, skip_absent=True)
    card = words(w.get("ann", "missed"))
    assert "Brann has nobody left for the order to attack Goblin 1" in card
    assert "Goblin 1 fell." in card


def test_a_turn_in_phases_leads_to_orders_for_all_of_it(w):
    w.do("gm", "set_options", options={"order": "phases"})
    read(w, "ann")
    w.fight()
    assert f'href="#order/{w.id("Brann")}"' in w.get("ann", "missed").text


def test_the_gm_has_a_card_too(w):
    read(w, "gm")
    slay(w)
    assert "<b>Brann is slain, unless you say otherwise.</b>" in w.get("gm", "missed").text


def test_secret_lines_are_neither_counted_nor_marked(w):
    read(w, "ann")
    w.do("bob", "say", text="Hello")
    before = w.get("ann", "missed").text, words(w.get("ann", "/"))
    w.keep_secrets()
    secret = newest(w, "gm")
    read(w, "ann", secret)
    assert (w.get("ann", f"missed?seen={secret}").text, words(w.get("ann", "/"))) == before
    assert "1 unread" in before[1]


def test_the_mark_only_moves_forward(w):
    old = newest(w, "ann")
    w.do("bob", "say", text="Hello")
    for line in (None, old, "no such line", "\0"):
        read(w, "ann", line)
    assert w.get("ann", "missed").text == ""


def test_the_lobby_says_where_it_is_your_move_and_loads_no_campaign(w):
    assert "Your move" not in w.get("bob", "/").text
    read(w, "bob")
    for _ in range(100):
        w.do("ann", "say", text="Hello")
    w.fight()
    campaigns._kept.clear()
    with CaptureQueriesContext(connection) as queries:
        lobby = words(w.get("bob", "/"))
    assert "Your move It is Mab&#39;s turn in round 1. 99+ unread" in lobby
    assert not campaigns._kept
    assert len(queries) < 12
    w.do("bob", "act", creature=w.id("Mab"))
    assert "Your move" not in w.get("bob", "/").text
