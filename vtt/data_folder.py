"""Getting the data folder and the database ready to serve."""

import os
import tempfile

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from vtt.static_files import UNUSED


def prepare() -> None:
    folder = settings.DATA_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Two processes that start together must not both make a key or migrate.
        with (folder / "starting.lock").open("w") as starting:
            locks.lock(starting, locks.LOCK_EX)
            _keep_secret_key()
            call_command("migrate", verbosity=0, interactive=False)
            call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED)
    except OSError as error:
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
