"""What every kind of document becomes."""

from msgspec import Struct


class Document(Struct, kw_only=True):
    title: str = ""
    text: str = ""  # Markdown, with ![](name) where a picture stood
    pictures: dict[str, bytes] = {}
    warnings: list[str] = []
