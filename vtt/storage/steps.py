"""The rows of commands that were carried out."""

from collections.abc import Sequence

from vtt.storage import sql
from vtt.storage.sql import Statement

_INSERT = """
    INSERT INTO vtt_step (campaign_id, seat_id, "key", answer, handle, label, record, redo)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
"""
_FORGET_RECORDS = """
    UPDATE vtt_step SET record = NULL WHERE campaign_id = %s AND record IS NOT NULL AND id <= (
        SELECT id FROM vtt_step WHERE campaign_id = %s AND record IS NOT NULL ORDER BY id DESC LIMIT 1 OFFSET %s
    )
"""


def earlier_answer(seat: str, key: str) -> str | None:
    return sql.read_one('SELECT answer FROM vtt_step WHERE seat_id = %s AND "key" = %s', seat, key)


def insertion(
    campaign_id: str, seat: str, key: str, answer: str, handle: str, label: str, record: str | None, redo: str | None
) -> Statement:
    return Statement(_INSERT, [(campaign_id, seat, key, answer, handle, label, record, redo)])


def rewriting(steps: Sequence[tuple[int, str, str | None]]) -> Statement:
    """Each is a row's id, label and record."""
    rows = [(label, record, row_id) for row_id, label, record in steps]
    return Statement("UPDATE vtt_step SET label = %s, record = %s WHERE id = %s", rows)


def forgetting_redo(row_id: int) -> Statement:
    return Statement("UPDATE vtt_step SET redo = NULL WHERE id = %s", [(row_id,)])


def forgetting_redos(campaign_id: str) -> Statement:
    return Statement("UPDATE vtt_step SET redo = NULL WHERE campaign_id = %s AND redo IS NOT NULL", [(campaign_id,)])


def forgetting_records(campaign_id: str, *, keep: int) -> Statement:
    """All but the latest steps can no longer be undone."""
    return Statement(_FORGET_RECORDS, [(campaign_id, campaign_id, keep)])
