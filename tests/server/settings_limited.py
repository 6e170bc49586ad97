"""The real limits, in one window that outlasts the test however slow the machine is."""

from vtt import throttle
from vtt.settings import *  # noqa: F403

RATE_FACTOR = 1
for _rate in (throttle.COMMANDS, throttle.GUESSES):
    _rate.seconds = 10**8
