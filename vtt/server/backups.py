"""Backup files: where they go, and making one whole or not at all."""

import os
import sqlite3
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import Error
from django.utils import timezone

from rules.refusal import Refusal
from vtt.chance import new_id
from vtt.storage import database_copy


def usual_path(reason: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{reason}-{timezone.now():%Y%m%d-%H%M%S}-{new_id()[:4]}.sqlite3"


def back_up(path: Path) -> Path:
    """Everything as it stood at one moment. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        try:
            database_copy.write(draft)
        except (Error, sqlite3.Error) as error:
            raise Refusal(f"The backup could not be made: {error}") from None
        os.replace(draft, path)
    return path
