"""Pictures and large files are worked on in other processes, which can run out of memory or crash and harm no table.

A job is a function of a module that needs no Django. It and its result cross a pipe as pickles.
"""

import atexit
import logging
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock, Timer
from typing import IO, ParamSpec, TypeVar

from django.conf import settings

from rules.refusal import Refusal
from vtt.storage import database
from vtt.uploads.limits import MB, refusing_full_disk

logger = logging.getLogger(__name__)
PATIENCE_SECONDS = 120.0
LONGEST_SECONDS = 180.0
IDLE_SECONDS = 60.0
# A job that took longer may have left much memory behind, and beside it a new process costs little.
_LIGHT_SECONDS = 1.5
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")


class Worker:
    """One job at a time. The process starts when it is needed, and ends when it is idle or the server is gone."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: Timer | None = None
        atexit.register(self._stop)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """For a caller that should load a job's data only once it can start."""
        database.return_to_pool()
        if not self._lock.acquire(timeout=PATIENCE_SECONDS):
            raise Refusal("The server is busy with other pictures. Try again in a minute.")
        try:
            yield
        finally:
            self._lock.release()

    def run(self, job: Callable[_Given, _Result], *args: _Given.args, **kwargs: _Given.kwargs) -> _Result:
        with self.turn():
            process, began = self._started(), time.monotonic()
            assert process.stdin
            assert process.stdout
            self._after(LONGEST_SECONDS, process.kill)
            try:
                pickle.dump((job, args, kwargs), process.stdin)
                process.stdin.flush()
                outcome: _Result | Exception = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop()
                logger.warning("A worker ended in %s, with status %s", job.__name__, process.returncode)
                raise Refusal("The server could not finish with that file. Try a smaller one.") from None
            except BaseException:
                self._stop()
                raise
            if time.monotonic() - began > _LIGHT_SECONDS:
                self._stop()
            else:
                self._after(IDLE_SECONDS, self._rest)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _started(self) -> "subprocess.Popen[bytes]":
        if not self._process or self._process.poll() is not None:
            self._stop()
            command, pipe = [sys.executable, "-m", "vtt.uploads.worker_process"], subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=settings.PACKAGE.parent)
        return self._process

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = Timer(seconds, action)
        self._timer.daemon = True
        self._timer.start()

    def _rest(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if self._timer:
            self._timer.cancel()
        if process:
            # Leaving the block closes the pipes and waits.
            with suppress(OSError), process:
                process.kill()


@contextmanager
def on_disk(upload: IO[bytes], most: int) -> Iterator[Path]:
    """A copy for a worker to open, in a folder of its own. One byte more than `most` shows that it is too large."""
    with refusing_full_disk(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with (path := Path(folder, "upload")).open("wb") as copy:
            while part := upload.read(min(MB, most + 1 - copy.tell())):
                copy.write(part)
        yield path


# Two, so that a table in play never waits for someone's upload.
FOR_UPLOADS, FOR_TILES = Worker(), Worker()
