"""Backup files: where they go, making one whole or not at all, and the daily ones."""

import os
import shutil
import sqlite3
import time
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import Error
from django.utils import timezone

from rules.refusal import Refusal
from vtt.chance import new_id
from vtt.models import Campaign
from vtt.storage import database_copy
from vtt.storage.scratch_folders import clear_abandoned, scratch_folder

# Those that somebody asked for are never deleted.
_UNASKED = ("daily", "before-upgrade", "before-restore")
# Just short of a day, or each would come an hourly round later than the last.
_DUE_SECONDS = 23.5 * 60 * 60


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def usual_path(reason: str) -> Path:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return _folder() / f"{reason}-{timezone.now():%Y%m%d-%H%M%S}-{new_id()[:4]}.sqlite3"


def back_up(path: Path) -> Path:
    """Everything as it stood at one moment. The file appears whole or not at all."""
    with scratch_folder(path.parent, ".backup-") as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        try:
            database_copy.write(draft)
        except (Error, sqlite3.Error) as error:
            raise Refusal(f"The backup could not be made: {error}") from None
        os.replace(draft, path)
    return path


def keep_up() -> None:
    """Make the day's backup if it is due, and delete those past the number that is kept."""
    for folder in (settings.DATA_DIR, _folder()):
        clear_abandoned(folder)
    if not settings.BACKUPS_KEPT:
        return
    with (settings.DATA_DIR / "backing-up.lock").open("w") as lock:
        # Of several processes, one does it.
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            return
        # First too, as a host whose disk is full will have lowered the number to make room.
        _prune()
        if _is_due():
            path = usual_path("daily")
            if shutil.disk_usage(path.parent).free < 2 * database_copy.size():
                raise Refusal("It would leave too little room on the disk.")
            back_up(path)
            _prune()


def _prune() -> None:
    for reason in _UNASKED:
        for old in _made_for(reason)[: -settings.BACKUPS_KEPT]:
            old.unlink()


def _made_for(reason: str) -> list[Path]:
    """The oldest first. One that has been renamed is left out, and so is kept."""
    return sorted(_folder().glob(f"{reason}-????????-??????-????.sqlite3"))


def _is_due() -> bool:
    is_fresh = any(abs(time.time() - each.stat().st_mtime) < _DUE_SECONDS for each in _made_for("daily"))
    return not is_fresh and Campaign.objects.exists()
