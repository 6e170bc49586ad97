"""What the log tells of one character, or of the party."""

from datetime import datetime
from typing import NamedTuple

from rules.log import Entry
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


def party_story(campaign_id: str, most: int) -> list[tuple[datetime, str]]:
    """Each entry's time and its stored form, the latest first."""
    return list(log.public(campaign_id).filter(story=True).order_by("-id").values_list("at", "data")[:most])


def public_entries_with(campaign_id: str, stored_text: str, most: int) -> list[Entry]:
    """Those whose JSON holds that text, the latest first."""
    rows = log.public(campaign_id).filter(data__contains=stored_text).order_by("-id")
    return [each.entry for each in log.read(rows[:most])]
