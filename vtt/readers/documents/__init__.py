"""Turns a document of any kind into Markdown and pictures."""

from vtt.readers.documents.document import Document
from vtt.readers.documents.opening import is_document, read_document

__all__ = ["Document", "is_document", "read_document"]
