"""A rehearsal lives as long as the request that asked for it, so the site's processes share nothing but a limit."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import IO

import msgspec
from django.conf import settings
from django.core.files import locks

from rules.odds.rehearsal import Script, Tally
from rules.refusal import Refusal

MOST_AT_ONCE = 2
PATIENCE_SECONDS = 5.0
LONGEST_SECONDS = 180.0
_PAUSE = 0.25
_decode = msgspec.json.Decoder(list[Tally] | str).decode


@asynccontextmanager
async def _a_turn() -> AsyncIterator[None]:
    """A lock on a file counts for every process that shares the data folder, and cannot outlive its holder."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    for _ in range(1 + int(PATIENCE_SECONDS / _PAUSE)):
        for number in range(MOST_AT_ONCE):
            with (settings.DATA_DIR / f"rehearsal-{number}.lock").open("w") as file:
                if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                    yield
                    return
        await asyncio.sleep(_PAUSE)
    raise Refusal("The server is busy with other rehearsals. Try again in a minute.")


async def run(script: Script) -> AsyncGenerator[list[Tally]]:
    """Closing or cancelling this ends the process."""
    command = [sys.executable, "-m", "vtt.rehearsal.worker"]
    async with _a_turn():
        # Daphne's event loop has no subprocesses of its own on Windows, so threads do the waiting.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=settings.PACKAGE.parent
        ) as worker:
            assert worker.stdin
            assert worker.stdout
            limit = asyncio.get_running_loop().call_later(LONGEST_SECONDS, worker.kill)
            try:
                await asyncio.to_thread(_hand_over, worker.stdin, msgspec.json.encode(script))
                while (line := await asyncio.to_thread(worker.stdout.readline)).endswith(b"\n"):
                    if isinstance(report := _decode(line), str):
                        raise Refusal(report)
                    yield report
                    if report[-1].fights == script.fights:
                        return
                if limit.when() <= asyncio.get_running_loop().time():
                    raise Refusal(f"A rehearsal may take {LONGEST_SECONDS:.0f} seconds, so this one stops here.")
                raise Refusal("The rehearsal broke off. The server's log says why.")
            finally:
                limit.cancel()
                worker.kill()


def _hand_over(pipe: IO[bytes], script: bytes) -> None:
    # A worker that is gone already shows by its silence.
    with suppress(BrokenPipeError), pipe:
        pipe.write(script)
