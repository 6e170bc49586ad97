"""What the log tells of one character."""

from typing import NamedTuple

from rules.table.table import Person
from rules.visibility.lines import Line
from vtt.storage import log

PAGE = 100


class Story(NamedTuple):
    lines: list[Line]  # oldest first
    has_more: bool


def story_of(campaign_id: str, reader: Person, creature: str, page: int, *, whole: bool) -> Story:
    """Only what a recap would tell, unless it is `whole`."""
    rows = log.readable(campaign_id, reader).filter(about=creature, undone=False).order_by("id")
    found = log.read((rows if whole else rows.filter(story=True))[(page - 1) * PAGE : page * PAGE + 1])
    return Story([each.line(reader.gm) for each in found[:PAGE]], len(found) > PAGE)
