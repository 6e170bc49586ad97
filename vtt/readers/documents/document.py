"""What every kind of document becomes, and how large one may be."""

from msgspec import Struct

from rules.refusal import Refusal

MB = 1024 * 1024
LARGEST_BYTES = 70 * MB
MOST_CHARACTERS = 1_500_000
MOST_PAGES = 500


class Document(Struct, kw_only=True):
    title: str = ""
    text: str = ""  # Markdown, with ![](name) where a picture stood
    pictures: dict[str, bytes] = {}
    warnings: list[str] = []


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal(f"That is too long: a document may have {MOST_CHARACTERS:,} characters. Bring it in in parts.")
