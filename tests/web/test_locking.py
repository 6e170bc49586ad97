"""On SQLite a transaction shuts every table out, so long work is done outside any."""

import json
import sqlite3

import pytest
from django.db import OperationalError, connection

from rules.table import effort
from tests.web.every_case import CASES
from vtt.actions import write
from vtt.actions.parsing import COMMANDS
from vtt.actions.perform import perform_request
from vtt.actions.write import AdminCommand
from vtt.models import Campaign, LogEntry
from vtt.storage import campaigns, games
from vtt.storage.campaigns import SeatCredential


def is_locked():
    """Beyond the transaction that holds each test."""
    return bool(connection.savepoint_ids)


def noting_the_lock(monkeypatch, module, name):
    real, locked = getattr(module, name), []
    monkeypatch.setattr(module, name, lambda *arguments: locked.append(is_locked()) or real(*arguments))
    return locked


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_rows_are_written_under_the_lock_and_the_game_is_played_outside_it(monkeypatch, case):
    w, written = case.world(monkeypatch), set()
    who, fields = case.prepare(w)
    closed = noting_the_lock(monkeypatch, write, "_close")

    def note(execute, statement, *rest):
        if statement.split()[0] in ("INSERT", "UPDATE", "DELETE"):
            written.add(is_locked())
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        w.do(who, case.command, **fields)
    kind = COMMANDS[case.command]
    assert (written, closed) == ({True}, [issubclass(kind, AdminCommand) and kind.lock_first])


@pytest.mark.parametrize("address", ["", "snapshot", "drawer/party"])
def test_reading_takes_no_lock(w, monkeypatch, address):
    loads, views = noting_the_lock(monkeypatch, games, "load"), noting_the_lock(monkeypatch, campaigns, "view_for")
    w.forget()
    assert w.get("ann", address).status_code == 200
    assert (loads, views) == ([False], [False])


def meanwhile(monkeypatch, w, who, **request):
    """Another process gets a command in, after the next one has been played and before it is saved."""
    real = write._close

    def close(each):
        monkeypatch.setattr(write, "_close", real)
        assert perform_request(SeatCredential.of(w.seats[who]), json.dumps(request)).answer.ok
        return real(each)

    monkeypatch.setattr(write, "_close", close)


def test_a_command_that_is_overtaken_is_played_on_the_newer_game(w, monkeypatch):
    meanwhile(monkeypatch, w, "gm", key="other", command="change_hp", creature=w.id("Brann"), change="-3")
    lines = LogEntry.objects.count()
    w.hp("Brann", "-2")
    assert (w.creature("Brann").hp, LogEntry.objects.count()) == (5, lines + 2)


def test_a_command_that_is_overtaken_by_its_own_copy_acts_once(w, monkeypatch):
    fields = {"key": "twice", "creature": w.id("Brann"), "change": "-3"}
    meanwhile(monkeypatch, w, "gm", command="change_hp", **fields)
    w.do("gm", "change_hp", **fields)
    assert w.creature("Brann").hp == 7


def test_a_busy_database_is_not_called_a_faulty_disk(w):
    cause = sqlite3.OperationalError("database is locked")
    cause.sqlite_errorname = "SQLITE_BUSY"

    def refuse(execute, statement, *rest):
        if statement.startswith("UPDATE"):
            raise OperationalError from cause
        return execute(statement, *rest)

    revision = Campaign.objects.get().revision
    with connection.execute_wrapper(refuse):
        assert "too busy" in w.send("ann", "say", text="Hello").error
    assert (w.status, Campaign.objects.get().revision) == (503, revision)


def test_undoing_too_much_at_once_is_refused_but_one_step_always_goes(w, monkeypatch):
    handles = [w.hp("Brann", "-1").step for _ in range(4)]
    monkeypatch.setattr(effort, "MOST_EFFORT", 0)
    assert "Undo some of the later steps first" in w.send("gm", "undo", step=handles[0], with_later=handles[1:]).error
    for handle in reversed(handles):
        w.do("gm", "undo", step=handle)
    assert w.creature("Brann").hp == 10
