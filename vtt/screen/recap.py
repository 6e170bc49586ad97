"""An evening's story as Markdown, from the entries that everyone saw."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from vtt.models import LogEntry
from vtt.storage import log

BETWEEN_EVENINGS = timedelta(hours=5)
MOST_LINES = 3_000
_MARKUP = re.compile(r"([\\`*_~|\[\]<>#])")


class Evening(NamedTuple):
    began: datetime
    stored: list[str]  # its entries, the latest first


def evenings(campaign_id: str) -> list[Evening]:
    """The latest first. A long gap in the story parts one from the next."""
    rows = LogEntry.objects.filter(campaign_id=campaign_id, audience="*", story=True, undone=False).order_by("-id")
    found: list[Evening] = []
    for at, data in rows.values_list("at", "data")[:MOST_LINES]:
        if not found or found[-1].began - at > BETWEEN_EVENINGS:
            found.append(Evening(at, []))
        found[-1].stored.append(data)
        found[-1] = Evening(at, found[-1].stored)
    return found


def _plain(text: str) -> str:
    """No formatting, links or pings from what someone typed."""
    return _MARKUP.sub(r"\\\1", " ".join(text.split())).replace("@", "@\u200b")


def markdown(campaign_name: str, evening: Evening) -> str:
    lines = [
        f"- **{_plain(entry.text)}**" if entry.kind == "fall" else f"- {_plain(entry.text)}"
        for entry in map(log.decode, reversed(evening.stored))
    ]
    return "\n".join([f"## {_plain(campaign_name)}, {evening.began:%Y-%m-%d}", "", *lines, ""])
