"""Folders for a copy of the database that is being worked on, and clearing those that a killed process left."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import locks

_PREFIXES, _CONTENTS = (".backup-", ".restore-"), ("lock", "draft", "copy")


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Its lock says that it is in use. The system lets go of that, however the process ends."""
    clear_abandoned(parent)
    with tempfile.TemporaryDirectory(dir=parent, prefix=prefix) as name, Path(name, "lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        yield Path(name)


def clear_abandoned(parent: Path) -> None:
    for prefix in _PREFIXES:
        for folder in parent.glob(f"{prefix}*"):
            with suppress(OSError):
                if _is_abandoned(folder):
                    shutil.rmtree(folder)


def _is_abandoned(folder: Path) -> bool:
    """One with no copy in it may be about to be locked, and one with other files is somebody's own."""
    names = {file.name.partition("-")[0] for file in folder.iterdir()}
    if not names - {"lock"} or not names.issubset(_CONTENTS):
        return False
    with (folder / "lock").open("a") as lock:
        return locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
