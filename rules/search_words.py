"""What a search box ignores: case, the commas in a figure, and how a keyboard shapes its quotes and dashes."""

import re

SAME_IN_A_SEARCH = {**dict.fromkeys("’‘ʼ´`", "'"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("−–—", "-"), ",": ""}
_PLAIN = str.maketrans(SAME_IN_A_SEARCH | {"\0": ""})
_PARTING_COMMA = re.compile(r"(?<!\d),|,(?!\d)")


def folded(text: str) -> str:
    return text.casefold().translate(_PLAIN)


def search_words(query: str) -> list[str]:
    """A comma parts words, unless it is inside a figure."""
    return folded(_PARTING_COMMA.sub(" ", query)).split()
