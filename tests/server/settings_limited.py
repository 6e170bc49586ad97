"""The real limits, in one window that outlasts the test however slow the machine is."""

from tests.server.settings import *  # noqa: F403
from vtt import throttle

RATE_FACTOR = 1
for _rate in (throttle.COMMANDS, throttle.GUESSES):
    _rate.seconds = 10**8
