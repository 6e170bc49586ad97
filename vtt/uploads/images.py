"""Uploaded portraits and notes' pictures, as the WebP that is kept."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from rules.refusal import Refusal
from vtt.uploads import resizing, worker

LARGEST_BYTES = 15 * 1024 * 1024


def portrait(upload: IO[bytes], size: int) -> bytes:
    return _resized(resizing.portrait, upload, size)


def illustration(upload: IO[bytes], size: int) -> bytes:
    return _resized(resizing.illustration, upload, size)


def _resized(job: Callable[[Path], bytes], upload: IO[bytes], size: int) -> bytes:
    if size > LARGEST_BYTES:
        raise Refusal(f"A picture may be {LARGEST_BYTES // 1024**2} MB.")
    with worker.on_disk(upload, LARGEST_BYTES) as path:
        return worker.FOR_UPLOADS.run(job, path)
