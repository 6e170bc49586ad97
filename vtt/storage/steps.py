"""The rows of commands that were carried out."""

from vtt.models import Step
from vtt.storage import sql

_INSERT = """
    INSERT INTO vtt_step (campaign_id, seat_id, "key", answer, handle, label, record, redo)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
"""


def earlier_answer(seat: str, key: str) -> str | None:
    return sql.read_one('SELECT answer FROM vtt_step WHERE seat_id = %s AND "key" = %s', seat, key)


def insert(
    campaign_id: str, seat: str, key: str, answer: str, handle: str, label: str, record: str | None, redo: str | None
) -> None:
    sql.write_each(_INSERT, [(campaign_id, seat, key, answer, handle, label, record, redo)])


def forget_redos(campaign_id: str) -> None:
    Step.objects.filter(campaign_id=campaign_id, redo__isnull=False).update(redo=None)


def forget_records(campaign_id: str, *, keep: int) -> None:
    """All but the latest steps can no longer be undone."""
    undoable = Step.objects.filter(campaign_id=campaign_id, record__isnull=False)
    if too_old := undoable.order_by("-id").values_list("id", flat=True)[keep : keep + 1]:
        undoable.filter(id__lte=too_old[0]).update(record=None)
