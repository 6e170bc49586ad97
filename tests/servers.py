"""Real `rushlight serve` processes on loopback."""

import atexit
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# Without bytecode, each of about a hundred processes would compile the whole project again.
_NOT_INHERITED = ("DJANGO_SETTINGS_MODULE", "REDIS_URL", "DATABASE_URL", "RUSHLIGHT_", "PYTHONDONTWRITEBYTECODE")
_COMPILED_TEMPLATES = tempfile.TemporaryDirectory(prefix="rushlight-templates-")
atexit.register(_COMPILED_TEMPLATES.cleanup)


def environment(**extra):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    # Only the tests' own settings turn notices on again, behind tests/fence.py.
    return inherited | {"TESTS_COMPILED_TEMPLATES": _COMPILED_TEMPLATES.name} | extra | {"RUSHLIGHT_NOTICES": "off"}


class Server:
    """A context manager. With `demo`, `links` holds the GM's link and then the players'."""

    def __init__(self, data, *arguments, port=0, demo=False, env=None, program=MANAGE, cwd=None):
        self.data, self.arguments, self.port, self.demo = data, arguments, port, demo
        # Tests and the benchmark click faster than people do.
        self.env = {"RUSHLIGHT_RATE_FACTOR": "1000000"} | (env or {})
        self.program, self.cwd = program, cwd

    def start(self):
        command = [*self.program, "serve", "--port", str(self.port), "--data", str(self.data)]
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, *self.arguments, *["--demo"] * self.demo],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=environment(**self.env),
            cwd=self.cwd,
        )
        first = self.process.stdout.readline()
        assert first, f"The server did not start:\n{self.errors}"
        self.url = first.split()[-1].rstrip("/")
        self.port = int(self.url.rsplit(":", 1)[1])
        self.printed = [first.rstrip(), *(self.process.stdout.readline().rstrip() for _ in range(4 * self.demo))]
        self.links = [line.split()[-1] for line in self.printed[1:]]
        return self

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def run(self, *arguments):
        """Another of `rushlight`'s commands, on the same data."""
        env = environment(**self.env, RUSHLIGHT_DATA=str(self.data))
        return subprocess.run([*self.program, *map(str, arguments)], env=env, capture_output=True, text=True)

    def stop(self, *, kill=False):
        (self.process.kill if kill else self.process.terminate)()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()
