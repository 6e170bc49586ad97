"""The other end of `vtt.uploads.worker`: a job comes in, and its result or its refusal goes out."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path

from rules.refusal import Refusal

# More than any file within the limits needs. One that lies about itself fails here, before the system kills a server.
MOST_MEMORY = 800 * 1024 * 1024


def main() -> None:
    _give_way()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        _answer()


def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, whose end closes the pipe
    # Each further thread would take a core from the tables, and buffers of its own.
    os.environ["VIPS_CONCURRENCY"] = "1"
    if sys.platform != "win32":
        os.nice(5)
    if sys.platform == "linux":
        import resource

        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, this goes before the server
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft < MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, hard))


def _answer() -> None:
    job, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        outcome = job(*args, **kwargs)
    except (Refusal, OSError) as error:
        outcome = error
    except MemoryError:
        outcome = Refusal("That file takes too much memory to read. Try a smaller one.")
    pickle.dump(outcome, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
