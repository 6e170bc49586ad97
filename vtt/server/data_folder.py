"""Getting the data folder and the database ready to serve."""

import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from vtt.server.static_files import UNUSED
from vtt.storage import database

logger = logging.getLogger(__name__)


def prepare() -> None:
    with plain_errors():
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Two processes that start together must not both make a key or migrate.
        with (settings.DATA_DIR / "starting.lock").open("w") as starting:
            locks.lock(starting, locks.LOCK_EX)
            _keep_secret_key()
            database.reach()
            call_command("migrate", verbosity=0, interactive=False)
            call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)


@contextmanager
def serving() -> Iterator[None]:
    """Warns of another server on the same folder, if no Redis joins them. Every server holds a share of one lock."""
    with (settings.DATA_DIR / "serving.lock").open("a+") as lock:
        if locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            locks.unlock(lock)
        elif not settings.REDIS_URL:
            logger.warning(
                "Another Rushlight is already serving %s. Stop one of them, or give this one its own folder with"
                " --data. Without REDIS_URL, a player on one hears late of what is done on the other.",
                settings.DATA_DIR,
            )
        locks.lock(lock, locks.LOCK_SH)
        yield


@contextmanager
def in_use() -> Iterator[None]:
    """For commands that must not mistake a wrong folder for an empty server."""
    with plain_errors():
        if connection.vendor == "sqlite" and not os.path.exists(connection.settings_dict["NAME"]):
            raise CommandError(f"There is no database in {settings.DATA_DIR}. Name the folder with --data.")
        database.reach()
        yield


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        folder = settings.DATA_DIR
        raise CommandError(f"Cannot write to {folder}: {error.strerror}. Choose another folder with --data.") from None
    except DatabaseError as error:
        raise CommandError(f"Cannot open the database: {str(error).splitlines()[0]}") from None


def _keep_secret_key() -> None:
    if os.environ.get("RUSHLIGHT_SECRET_KEY"):
        return
    if not settings.SECRET_KEY_FILE.exists():
        with tempfile.NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as file:
            file.write(settings.SECRET_KEY)
            # A power cut must not leave an empty key, with which nothing would start.
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, settings.SECRET_KEY_FILE)
    settings.SECRET_KEY = settings.SECRET_KEY_FILE.read_text().strip()
