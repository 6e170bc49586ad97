"""Real servers keep a deadline by themselves."""

import time
from datetime import UTC, datetime, timedelta

from tests.server.client import Host
from tests.server.conftest import QUICK_HEARTBEAT, Table
from tests.servers import Server

PASSED = "The deadline for round 1 has passed. Standing orders are used."


def test_two_servers_that_start_after_a_deadline_keep_it_once(backend, tmp_path):
    env = QUICK_HEARTBEAT | backend()
    with Server(tmp_path, env=env) as first, Host(first.url) as host:
        table = Table(*host.table("Robin", "Sam"))
        table.start_fight()
        table.gm.do("set_deadline", at=(datetime.now(UTC) + timedelta(seconds=2)).isoformat())
        first.stop(kill=True)
        with Server(tmp_path, env=env) as second, Server(tmp_path, env=env) as third:
            robin = table.robin.through(third.url)
            for _ in range(120):
                if not robin.scene()["deadline"]["at"]:
                    break
                time.sleep(0.5)
            assert robin.log().count(PASSED) == 1
            assert "Traceback" not in second.errors + third.errors
