"""How often something may be done. Counts are kept in Redis if there is one, and never in the database."""

import hashlib
import logging
import math
import time
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.core.cache import BaseCache, caches

from rules.refusal import Refusal
from rules.table.wording import counted

logger = logging.getLogger(__name__)


class TooOften(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        wait = counted(seconds, "second") if seconds < 60 else counted(math.ceil(seconds / 60), "minute")
        super().__init__(f"That is too many {what}. Try again in {wait}.")
        self.seconds = seconds


@dataclass
class Rate:
    what: str
    most: int
    seconds: int

    def spend(self, who: str) -> None:
        """Count one more, and raise `TooOften` if that is one too many."""
        window, gone = divmod(int(time.time()), self.seconds)
        key = hashlib.sha256(f"{self.what} {window} {who}".encode()).hexdigest()
        if _count(key, self.seconds) > self.most * settings.RATE_FACTOR:
            raise TooOften(self.what, self.seconds - gone)


COMMANDS = Rate("commands", 200, 10)
PINGS = Rate("pings", 10, 5)
GLANCES = Rate("comings and goings", 100, 10)
DEVICE_CHANGES = Rate("changes to notices", 120, 600)
TEST_NOTICES = Rate("tests", 10, 600)
UPLOADS = Rate("uploads", 60, 600)
PICTURES = Rate("pictures", 120, 600)
SIGN_INS = Rate("tries from this address", 30, 300)
GUESSES = Rate("tries at this name", 10, 300)
SIGN_UPS = Rate("sign-ups from this address", 20, 600)
JOINS = Rate("joins from this address", 40, 600)
CAMPAIGNS = Rate("new campaigns", 30, 600)
COPIES = Rate("copies of characters", 60, 600)


@cache
def counts(alias: str = "default") -> BaseCache:
    # Under ASGI, `caches` would make a new one, with its own connections, for every request.
    return caches.create_connection(alias)


def _count(key: str, seconds: int) -> int:
    try:
        return _add_one(counts(), key, seconds)
    except Exception as error:
        logger.warning("Limits are counted in this process alone: %s", type(error).__name__)
        return _add_one(counts("local"), key, seconds)


def _add_one(kept: BaseCache, key: str, seconds: int) -> int:
    try:
        return kept.incr(key)
    except ValueError:
        return 1 if kept.add(key, 1, 2 * seconds) else kept.incr(key)
