"""A folder of characters has no GM, and may be a stranger's. So unlike a campaign, it does not grow for ever."""

from vtt.storage.sql import Statement

MOST_ANSWERS, MOST_LINES = 200, 2_000
_FORGET_OLDEST = """
    DELETE FROM {0} WHERE campaign_id = %s
    AND id <= (SELECT id FROM {0} WHERE campaign_id = %s ORDER BY id DESC LIMIT 1 OFFSET %s)
"""
_FORGET_DELETED = "DELETE FROM vtt_character WHERE campaign_id = %s AND NOT in_play AND sheet LIKE %s"


def trimming(campaign_id: str) -> list[Statement]:
    return [
        Statement(_FORGET_OLDEST.format("vtt_step"), [(campaign_id, campaign_id, MOST_ANSWERS)]),
        Statement(_FORGET_OLDEST.format("vtt_logentry"), [(campaign_id, campaign_id, MOST_LINES)]),
        Statement(_FORGET_DELETED, [(campaign_id, '%"deleted":true%')]),
    ]
