"""Pages that the party might start. They come from the lines that everyone saw, so they can give nothing away."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.state.crawl import SPOT
from rules.state.journal import Journal, PageKind, title_key
from vtt.storage.stories import public_entries_with

MOST_OF_A_KIND = 12
_LINES_READ = 300
_ARRIVAL = re.compile(r"The party comes to (.{1,60})\.")
_NAMELESS = re.compile(rf"a new place|a place that it knows|the end of its journey|hex \d.*|{SPOT}.*", re.I)


class Idea(NamedTuple):
    kind: PageKind
    title: str
    text: str = ""


def _places(campaign_id: str) -> Iterator[Idea]:
    for entry in public_entries_with(campaign_id, '"text":"The party comes to ', _LINES_READ):
        if entry.kind == "event" and (found := _ARRIVAL.fullmatch(entry.text)) and not _NAMELESS.fullmatch(found[1]):
            yield Idea("place", found[1][0].upper() + found[1][1:], "\n".join(entry.working))


def _people(campaign_id: str) -> Iterator[Idea]:
    for entry in public_entries_with(campaign_id, '"in_character":true', _LINES_READ):
        # A character's post is about them.
        if entry.post and entry.post.in_character and not (entry.about or entry.post.removed_by):
            yield Idea("person", entry.speaker)


def ideas(campaign_id: str, journal: Journal) -> list[Idea]:
    """The latest of each kind that have never had a page."""
    written = {title_key(title) for page in journal.values() for title in (page.title, *page.former_titles)}
    found: list[Idea] = []
    for source in (_people, _places):
        fresh = {title_key(each.title): each for each in source(campaign_id)}
        found += [each for key, each in fresh.items() if key not in written][:MOST_OF_A_KIND]
    return found
