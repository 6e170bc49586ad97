"""A server whose `say` can be made to take as long as a test likes."""

import time
from pathlib import Path

from rules.party.talk import Say
from tests.server.settings import *  # noqa: F403

_run = Say.run


def _run_when_let(self, t):
    """A line that names a file makes that file, and waits until it has gone."""
    if self.text.startswith("Wait for "):
        gate = Path(self.text.removeprefix("Wait for "))
        gate.touch()
        while gate.exists():
            time.sleep(0.01)
    _run(self, t)


Say.run = _run_when_let
