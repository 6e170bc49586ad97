"""A rehearsal's own process: a script comes in, and a line of tallies goes out after each batch.

It has no database, so it can change nothing. If the server dies, its next line finds no reader and it ends.
"""

import os
import secrets
import sys

import msgspec

from rules.dice import Chance
from rules.odds.rehearsal import Script, rehearse
from rules.refusal import Refusal


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # on a single core, the tables go first
    script = msgspec.json.decode(sys.stdin.buffer.read(), type=Script)
    try:
        for tallies in rehearse(script, Chance.seeded(secrets.token_hex())):
            _report(tallies)
    except Refusal as refusal:
        _report(refusal.message)


def _report(report: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
