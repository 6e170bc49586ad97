"""The server's only randomness. Tests replace these two functions."""

import secrets
from random import SystemRandom

from rules.dice import Chance, RandomStream

_SYSTEM = RandomStream(SystemRandom())


def dice_for(key: str) -> Chance:
    return Chance(_SYSTEM, _SYSTEM)


def random_text(length: int) -> str:
    return secrets.token_hex(length // 2)


def new_id() -> str:
    return random_text(12)


def new_secret() -> str:
    return random_text(32)
