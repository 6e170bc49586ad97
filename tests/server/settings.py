"""The real settings, with a heartbeat that a test can wait for, and less work in starting and signing up."""

import os

from jinja2 import FileSystemBytecodeCache

from vtt.settings import *  # noqa: F403

HEARTBEAT_SECONDS = 0.5
SENDS_NOTICES, NOTICE_TRANSPORT = True, "tests.fence.StandInsOnly"
# The real hasher is slow on purpose. Some servers of test_serve.py run with it.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A worker's servers compile each template once between them.
if _folder := os.environ.get("TESTS_COMPILED_TEMPLATES"):
    TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(_folder)  # noqa: F405
