"""The dice of the browser tests' servers: seeded afresh for each test, and scripted where they matter.

A test writes its orders to a file in the data folder, and the server, under tests/browser/settings.py, reads it before
each command.
"""

import itertools
import json
import secrets
from contextlib import contextmanager
from functools import lru_cache
from random import Random

from rules.dice import Chance

ORDERS = "dice.json"


class Dice:
    """The test's side."""

    def __init__(self, folder, seed):
        self._file, self._seeds = folder / ORDERS, (f"{seed} {number}" for number in itertools.count())
        self._order({})

    @contextmanager
    def showing(self, **faces):
        """Within, `d20=15` has every d20 show 15, and `d6=[6, 1]` has the d6s show those by turns.

        Other dice stay seeded, so a roll that the rules add later does not take a scripted face from them.
        """
        self._order({die: [each] if isinstance(each, int) else each for die, each in faces.items()})
        try:
            yield
        finally:
            self._order({})

    def _order(self, script):
        # The id makes the server start again when two tests give the same orders.
        draft = self._file.with_suffix(".draft")
        draft.write_text(json.dumps({"id": secrets.token_hex(8), "seed": next(self._seeds), "script": script}))
        draft.replace(self._file)


class _Stream:
    def __init__(self, seed, script):
        self._random, self._script = Random(seed), script

    def face(self, sides):
        scripted = self._script.get(f"d{sides}")
        return next(scripted) if scripted else self._random.randint(1, sides)

    def token(self):
        """Ids stay random, since they must not repeat after a restart."""
        return secrets.token_hex(7)


@lru_cache(maxsize=1)
def chance_under(orders):
    """The server's side. The streams run on for as long as the file's text stays the same."""
    orders = json.loads(orders)
    script = {die: itertools.cycle(faces) for die, faces in orders["script"].items()}
    return Chance(*(_Stream(f"{name} {orders['seed']}", script) for name in ("public", "secret")))
