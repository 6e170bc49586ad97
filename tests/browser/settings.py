"""The server tests' settings, with dice that a test controls."""

from tests.browser.dice import ORDERS, chance_under
from tests.server.settings import *  # noqa: F403
from vtt import chance

HEARTBEAT_SECONDS = 1
chance.dice_for = lambda key: chance_under((DATA_DIR / ORDERS).read_text())  # noqa: F405
