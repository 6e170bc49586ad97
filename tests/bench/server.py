"""The server that is measured."""

import json
import os
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import Server

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.bench.settings"}


@contextmanager
def fresh_server(**env):
    with (
        tempfile.TemporaryDirectory(prefix="rushlight-bench-") as data,
        Server(Path(data), env=SETTINGS | env) as server,
    ):
        yield server


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return round(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024, 1)


def cpu_milliseconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def fill(server, function, *arguments):
    """Call a function of tests/bench/filling.py on the server's data, in a process of its own."""
    call = f"import json; from tests.bench import filling; print(json.dumps(filling.{function}(*{arguments!r})))"
    run = server.run("shell", "--no-imports", "-c", call)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)
