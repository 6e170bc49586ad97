"""The earlier versions of the journal's pages."""

import msgspec

from rules.state.journal import JournalPage
from vtt.models import JournalVersion
from vtt.storage.sql import Statement

KEPT_OF_A_PAGE = 100
KEPT_OF_A_JOURNAL = 4_000
decode = msgspec.json.Decoder(JournalPage).decode
_KEEP = """
    INSERT INTO vtt_journalversion (campaign_id, page, number, data) VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING
"""
_FORGET_UP_TO = "DELETE FROM vtt_journalversion WHERE campaign_id = %s AND page = %s AND number <= %s"
_FORGET_OLDEST = """
    DELETE FROM vtt_journalversion WHERE campaign_id = %s AND id <= (
        SELECT id FROM vtt_journalversion WHERE campaign_id = %s ORDER BY id DESC LIMIT 1 OFFSET %s
    )
"""


def version(campaign_id: str, page: JournalPage, number: int) -> JournalPage | None:
    if number == page.version:
        return page
    rows = JournalVersion.objects.filter(campaign_id=campaign_id, page=page.id, number=number)
    return next(map(decode, rows.values_list("data", flat=True)), None)


def versions(campaign_id: str, page: JournalPage) -> list[JournalPage]:
    """The newest first."""
    rows = JournalVersion.objects.filter(campaign_id=campaign_id, page=page.id).order_by("-number")
    return [page, *map(decode, rows.values_list("data", flat=True))]


def keeping(campaign_id: str, page: JournalPage) -> list[Statement]:
    """For a version that is about to be replaced."""
    return [
        Statement(_KEEP, [(campaign_id, page.id, page.version, msgspec.json.encode(page).decode())]),
        Statement(_FORGET_UP_TO, [(campaign_id, page.id, page.version - KEPT_OF_A_PAGE)]),
        Statement(_FORGET_OLDEST, [(campaign_id, campaign_id, KEPT_OF_A_JOURNAL)]),
    ]


def erasing(campaign_id: str, page: JournalPage) -> Statement:
    return Statement(_FORGET_UP_TO, [(campaign_id, page.id, page.version)])
