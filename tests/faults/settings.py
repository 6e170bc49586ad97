"""The server tests' settings, with a wait that a test can sit through."""

from tests.server.settings import *  # noqa: F403

SOCKET_PATIENCE_SECONDS = 2
