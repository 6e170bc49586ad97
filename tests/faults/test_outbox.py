"""Real servers sending to stand-ins, on each kind of database."""

from contextlib import ExitStack

import pytest

from tests.server.client import Host
from tests.servers import Server
from tests.stand_in import StandIn

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings_outbox"}
TOKEN = "Hush-hush_T0ken"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def discord(stack):
    return stack.enter_context(StandIn())


@pytest.fixture
def env(backend, discord):
    return SETTINGS | backend() | discord.env


def connected(host, service):
    (gm,) = host.table()
    gm.do("connect_discord", address=f"{service.origin}/api/webhooks/1/{TOKEN}")
    service.wait_for(1)
    return gm


def said(service):
    rows = [row for each in service.received for row in each.json["content"].splitlines()]
    return [row.partition(": ")[2] for row in rows if row.startswith("**")]


def wait_to_hear(service, text):
    service.wait_until(lambda: text in said(service))


def test_a_kill_before_sending_or_in_the_middle_of_it_loses_nothing(stack, tmp_path, env, discord):
    server = stack.enter_context(Server(tmp_path, env=env | {"TESTS_NOTICE_POLL": "3600"}))
    (gm,) = stack.enter_context(Host(server.url)).table()
    gm.do("connect_discord", address=f"{discord.origin}/{TOKEN}")
    gm.do("say", text="Committed")
    server.stop(kill=True)
    assert not discord.received

    discord.awake.clear()
    del server.env["TESTS_NOTICE_POLL"]
    server.start()
    wait_to_hear(discord, "Committed")
    server.stop(kill=True)

    discord.awake.set()
    server.start()
    gm.do("say", text="Afterwards")
    wait_to_hear(discord, "Afterwards")
    # The service had not answered, so that one message goes again.
    assert said(discord) == ["Committed", "Committed", "Afterwards"]
    assert server.errors == ""


def test_a_slow_service_holds_up_neither_commands_nor_another_campaign(stack, tmp_path, env, discord):
    slow = stack.enter_context(StandIn())
    patient = {"RUSHLIGHT_NOTICE_ORIGINS": f"{discord.origin},{slow.origin}", "TESTS_NOTICE_LEASE": "600"}
    server = stack.enter_context(Server(tmp_path, env=env | patient))
    host = stack.enter_context(Host(server.url))
    slow.awake.clear()
    stalled = connected(host, slow)
    stalled.do("say", text="Behind")
    connected(host, discord).do("say", text="Ahead")
    wait_to_hear(discord, "Ahead")
    assert len(slow.received) == 1
    slow.awake.set()
    wait_to_hear(slow, "Behind")


def test_two_processes_send_each_line_once_and_in_order(stack, tmp_path, env, discord):
    env |= {"TESTS_NOTICE_LEASE": "600"}
    one, other = (stack.enter_context(Server(tmp_path, env=env)) for _ in range(2))
    gm = connected(stack.enter_context(Host(one.url)), discord)
    elsewhere = gm.through(other.url)
    stack.callback(elsewhere.close)
    lines = [f"Line {number} {'x' * 300}" for number in range(40)]
    for number, line in enumerate(lines):
        (gm, elsewhere)[number % 2].do("say", text=line)
    wait_to_hear(discord, lines[-1])
    assert said(discord) == lines


def test_a_restored_server_waits_for_the_gm_and_a_failure_reaches_their_socket(stack, tmp_path, env, discord):
    server = stack.enter_context(Server(tmp_path / "data", env=env))
    gm = connected(stack.enter_context(Host(server.url)), discord)
    assert server.run("backup", tmp_path / "backup").returncode == 0
    assert server.run("restore", tmp_path / "backup").returncode == 0
    gm.do("say", text="While paused")
    assert gm.scene()["notices"]["paused"]
    gm.do("resume_notices")
    discord.will_answer(404)
    with gm.socket() as socket:
        gm.do("say", text="Resumed")
        socket.frame_with("Discord has stopped")
    assert said(discord) == ["Resumed"]
    assert TOKEN not in server.errors
