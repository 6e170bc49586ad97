"""Tells a file's kind from its content, and hands it to that kind's reader."""

from pathlib import PureWindowsPath

from vtt.readers.documents.document import Document
from vtt.readers.text import decoded


def is_document(data: bytes) -> bool:
    """Whether only `read_document` can make text of it."""
    return data.startswith((b"%PDF-", b"PK\x03\x04"))


def read_document(data: bytes, name: str) -> Document:
    return Document(title=PureWindowsPath(name).stem, text=decoded(data))
