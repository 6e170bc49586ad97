"""The real settings, with waits that a test can sit through."""

from vtt.settings import *  # noqa: F403

HEARTBEAT_SECONDS = 0.5
SOCKET_PATIENCE_SECONDS = 2
