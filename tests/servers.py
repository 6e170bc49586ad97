"""Real `rushlight serve` processes on loopback."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_NOT_INHERITED = ("DJANGO_SETTINGS_MODULE", "REDIS_URL", "DATABASE_URL", "RUSHLIGHT_")


def environment(**extra):
    return {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)} | extra


class Server:
    """A context manager. With `demo`, `links` holds the GM's link and then the players'."""

    def __init__(self, data, *arguments, port=0, demo=False, env=None):
        self.data, self.arguments, self.port, self.demo, self.env = data, arguments, port, demo, env or {}

    def start(self):
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(self.port), "--data", str(self.data)]
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, *self.arguments, *["--demo"] * self.demo],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=environment(**self.env),
        )
        first = self.process.stdout.readline()
        assert first, f"The server did not start:\n{self.errors}"
        self.url = first.split()[-1].rstrip("/")
        self.port = int(self.url.rsplit(":", 1)[1])
        self.links = [self.process.stdout.readline().split()[-1] for _ in range(4 * self.demo)]
        return self

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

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
