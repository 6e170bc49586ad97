"""The server tests' settings, with an outbox that a test can wait for, or keep from being emptied."""

import os

from tests.server.settings import *  # noqa: F403

NOTICE_POLL_SECONDS = float(os.environ.get("TESTS_NOTICE_POLL", 0.05))
NOTICE_LEASE_SECONDS = NOTICE_PATIENCE_SECONDS = float(os.environ.get("TESTS_NOTICE_LEASE", 4))
