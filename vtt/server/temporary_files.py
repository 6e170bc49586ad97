"""Uploads and exports wait in the data folder, since the system's temporary folder is often memory."""

import shutil
import tempfile
import time
from contextlib import suppress

from django.conf import settings

_ABANDONED_SECONDS = 6 * 60 * 60


def keep_in_data_folder() -> None:
    (folder := settings.DATA_DIR / "temporary").mkdir(mode=0o700, exist_ok=True)
    tempfile.tempdir = str(folder)


def clear_abandoned() -> None:
    """What a killed server left."""
    for path in settings.DATA_DIR.glob("temporary/*"):
        with suppress(OSError):
            if path.lstat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
