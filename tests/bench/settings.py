"""The real settings, with the floor's socket added."""

from vtt.settings import *  # noqa: F403

ASGI_APPLICATION = "tests.bench.asgi.application"
