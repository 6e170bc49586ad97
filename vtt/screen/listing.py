"""One page of a long list, so that a screen costs the same however much has been prepared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from django.http import QueryDict

from rules.search_words import folded, search_words

T = TypeVar("T")
PAGE = 50
_LONGEST_SEARCH = 60


@dataclass(frozen=True)
class Listing(Generic[T]):
    shown: Sequence[T]
    words: str
    page: int
    found: int
    total: int  # before the search

    @property
    def first(self) -> int:
        return (self.page - 1) * PAGE + 1

    @property
    def last(self) -> int:
        return self.first + len(self.shown) - 1

    @property
    def is_long(self) -> bool:
        return self.total > PAGE

    def query_for(self, page: int) -> str:
        return urlencode({"q": self.words, "page": page})


def page_asked(query: QueryDict) -> int:
    page = query.get("page", "")
    return max(1, int(page)) if page.isdecimal() and len(page) < 6 else 1


def listing(things: Sequence[T], query: QueryDict, text_of: Callable[[T], str], search: str = "q") -> Listing[T]:
    """`search` names the query's words. Only the list that goes by "q" has pages."""
    words = query.get(search, "")[:_LONGEST_SEARCH]
    found = things
    if wanted := search_words(words):
        found = [each for each in things if _has_all(folded(text_of(each)), wanted)]
    page = min(page_asked(query) if search == "q" else 1, max(1, -(-len(found) // PAGE)))
    return Listing(found[(page - 1) * PAGE : page * PAGE], words, page, len(found), len(things))


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)


@dataclass(frozen=True)
class Menu:
    """The choices of a menu, with a search box once there are many."""

    search: str
    choices: list[tuple[str, str]]
    listing: Listing[tuple[str, str]]


def menu(choices: Sequence[tuple[str, str]], query: QueryDict, search: str, chosen: str = "") -> Menu:
    found = listing(choices, query, lambda choice: choice[1], search)
    kept = [each for each in choices if each[0] == chosen and each not in found.shown] if chosen else []
    return Menu(search, [*kept, *found.shown], found)
