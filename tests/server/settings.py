"""The real settings, with a heartbeat that a test can wait for."""

from vtt.settings import *  # noqa: F403

HEARTBEAT_SECONDS = 0.5
