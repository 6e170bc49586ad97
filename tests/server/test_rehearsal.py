"""A rehearsal runs beside the tables, and ends when its page hangs up."""

import json
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.server.client import PATIENCE


@contextmanager
def rehearsing(table, count):
    table.start_fight()
    encounter = table.gm.do("save_encounter")["log"][0]["about"]
    table.gm.do("add_troop", encounter=encounter, monster="kobold", count=count)
    form = table.gm.form(compare="on")
    with table.gm.http.stream("POST", f"/t/{table.gm.id}/rehearse/{encounter}", data=form) as response:
        yield (json.loads(line)["chart"] for line in response.iter_lines())


def workers(server):
    """Those that rehearse. The server is shared, so it may also have one that is waiting for pictures."""
    found = []
    for children in Path(f"/proc/{server.process.pid}/task").glob("*/children"):
        with suppress(OSError):  # a thread or a process can end as it is read
            for pid in children.read_text().split():
                if b"vtt.rehearsal.worker" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    found.append(pid)
    return found


def test_the_table_plays_on_and_hanging_up_ends_the_worker(server, table):
    with rehearsing(table, "4") as charts:
        before = table.gm.view()
        assert "Maud" in next(charts)
        table.robin.do("say", text="Are we starting?")
        assert "1,000 of 1,000" not in next(charts)
        assert len(workers(server)) == 1
    deadline = time.monotonic() + PATIENCE
    while workers(server):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert table.gm.view() == before
