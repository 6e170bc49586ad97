"""The server that is measured."""

import json
import os
import re
import tempfile
from contextlib import contextmanager, suppress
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


def family_peak_megabytes(server):
    """The sum of the peaks of the server and of the processes that it has running now."""
    parents, peaks = {}, {}
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if found := re.search(r"\nPid:\s*(\d+)\nPPid:\s*(\d+).*VmHWM:\s*(\d+)", path.read_text(), re.S):
                process, parents[process], peaks[process] = map(int, found.groups())
    family = [server.process.pid]
    for member in family:
        family += [process for process, parent in parents.items() if parent == member]
    return round(sum(peaks[process] for process in family) / 1024, 1)


def cpu_milliseconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def fill(server, function, *arguments):
    """Call a function of tests/bench/filling.py on the server's data, in a process of its own."""
    call = f"import json; from tests.bench import filling; print(json.dumps(filling.{function}(*{arguments!r})))"
    run = server.run("shell", "--no-imports", "-c", call)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)
