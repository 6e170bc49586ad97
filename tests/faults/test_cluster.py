"""One table over two processes, while what they share fails."""

import pytest

from tests.conftest import started
from tests.faults.fray import QUICK, Fray
from tests.server.client import Host, request
from tests.servers import Server
from tests.services import Postgres, Redis, cluster_environment, eventually


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with started(Postgres()) as postgres, started(Redis()) as redis:
        env = QUICK | cluster_environment(postgres, redis)
        with Server(data, env=env) as first, Server(data, env=env) as second, Host(first.url) as host:
            yield postgres, redis, host, second


@pytest.fixture
def fray(cluster):
    with Fray(*cluster[2:]) as fray:
        yield fray


def test_six_seats_click_at_once(fray):
    with fray.raging():
        fray.goes_on(60)
    assert fray.refused == []
    fray.reckon()


def test_redis_is_restarted(cluster, fray):
    redis, (gm, far, *_) = cluster[1], fray.screens
    with fray.raging():
        fray.goes_on()
        redis.stop()
        fray.goes_on(12)
        assert fray.gm.http.get("/healthz").text == "no Redis\n"
        with far.seat.socket() as late:
            redis.start()
            # Frames themselves flow again, to sockets from before and from meanwhile, and not heartbeats alone.
            late.wait_for("n")
    assert fray.refused == []

    def is_pushed():
        before = far.frames
        fray.click(gm)
        number = far.seat.snapshot()["n"]
        eventually(lambda: far.frames[-1]["n"] == number)
        return far.frames is before

    eventually(is_pushed, "a frame to cross without a snapshot")
    fray.reckon()


def test_postgres_crashes_and_is_restarted(cluster, fray):
    postgres = cluster[0]
    with fray.raging():
        fray.goes_on()
        postgres.stop()
        postgres.start()
        fray.goes_on()
        postgres.stop()
        health = fray.gm.http.get("/healthz")
        assert (health.status_code, health.text) == (503, "no database\n")
        postgres.start()
        fray.goes_on()
    assert fray.refused == []
    fray.reckon()


def test_a_script_is_told_to_send_again_while_postgres_is_down(cluster):
    postgres, _, host, _ = cluster
    (gm,) = host.table()
    line = request("say", text="Anyone there?")
    postgres.stop()
    response = gm.post(line)
    postgres.start()
    assert (response.status_code, response.json()["unsure"]) == (503, True)
    eventually(lambda: gm.post(line).is_success, "the database")
    assert gm.log().count("Anyone there?") == 1
