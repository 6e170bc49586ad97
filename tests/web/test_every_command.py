"""What holds for every command: pushes match a fresh page, it acts once, it can be undone, and it is guarded."""

import json
import re

import msgspec
import pytest

from tests.web.every_case import CASES
from tests.web.screens import Page
from vtt.actions.parsing import COMMANDS
from vtt.models import Character, LogEntry

every_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)
pytestmark = pytest.mark.usefixtures("panels_rendered_once")


def stored(w):
    """Undo renews tokens on purpose."""
    things = json.dumps(msgspec.to_builtins(w.game, str_keys=True), sort_keys=True)
    graves = Character.objects.filter(in_play=False, sheet__isnull=False).values_list("sheet", flat=True)
    return re.sub(r'"token": "\w*"', "", things), list(graves)


@every_case
def test_a_page_with_its_pushes_equals_a_fresh_page(monkeypatch, case):
    w = case.world(monkeypatch)
    pages = {who: Page(w, who) for who in w.seats}
    w.frames.clear()
    case.play(w)
    if case.command in ("remove_seat", "reissue_link"):
        del pages["bob"]
    for who, page in pages.items():
        for frame in w.frames[who]:
            page.take(frame)
        assert page.shown() == w.cold(Page, who).shown(), who


@every_case
def test_it_acts_once_and_can_be_undone(monkeypatch, case):
    w = case.world(monkeypatch)
    who, fields = case.prepare(w)
    before = stored(w)
    answer = w.do(who, case.command, **fields)
    after, lines, key = stored(w), LogEntry.objects.count(), w.last_key
    w.frames.clear()
    assert w.do(who, case.command, key=key, **fields) == answer
    assert (stored(w), LogEntry.objects.count(), w.frames) == (after, lines, {})
    if case.undoable:
        assert after != before
        w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
        w.do(who, case.command, key=key, **fields)
        assert stored(w) == before


@every_case
def test_only_those_who_may_can_send_it(monkeypatch, case):
    w = case.world(monkeypatch)
    who, fields = case.prepare(w)
    before, other = stored(w), "ann" if who == "bob" else "bob"
    theirs = {key for key, seat in w.game.owners.items() if seat != w.seats[other].id}
    acts_for = [fields.get(name) for name in ("creature", "holder", "helper", "employer")] + fields.get("attackers", [])
    owed = any(prompt.token == fields.get("token") for prompt in w.game.owed())
    if not COMMANDS[case.command].for_players or theirs.intersection(acts_for) or owed:
        assert not w.send(other, case.command, **fields).ok
        assert w.status == 403
    assert not w.send("ann", case.command, **fields | {"overrule": True}).ok
    w.do("gm", "remove_seat", seat=w.seats["bob"].id)
    assert not w.send("bob", case.command, **fields).ok
    assert (w.status, stored(w)) == (401, before)
