"""The story of an evening or an expedition as Markdown, from the entries that everyone saw."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from rules.camp.treasure import DIVIDED
from rules.log import Entry, Post
from vtt.storage import log, stories

BETWEEN_EVENINGS = timedelta(hours=5)
MOST_LINES = 3_000
MOST_OF_AN_EXPEDITION = 300
MOST_OF_A_POST = 400
_MARKUP = re.compile(r"([\\`*_~|\[\]<>#])")


class Evening(NamedTuple):
    began: datetime
    stored: list[str]  # its entries, the latest first


def evenings(campaign_id: str) -> list[Evening]:
    """The latest first. A long gap in the story parts one from the next."""
    found: list[Evening] = []
    for at, data in stories.party_story(campaign_id, MOST_LINES):
        if not found or found[-1].began - at > BETWEEN_EVENINGS:
            found.append(Evening(at, []))
        found[-1].stored.append(data)
        found[-1] = Evening(at, found[-1].stored)
    return found


def _plain(text: str) -> str:
    """No formatting, links or pings from what someone typed."""
    return _MARKUP.sub(r"\\\1", " ".join(text.split())).replace("@", "@\u200b")


def _post(entry: Entry, post: Post) -> str:
    """Its rolls are in italics, which nothing that was typed can be."""
    words = " ".join(entry.text.split())
    opening = words if len(words) <= MOST_OF_A_POST else f"{words[:MOST_OF_A_POST].rsplit(' ', 1)[0]}…"
    rolls = "; ".join(f"{each.name}: {each.result}" for each in post.rolls)
    return f"- **{_plain(entry.speaker)}:** {_plain(opening)}" + f" *({_plain(rolls)})*" * bool(rolls)


def _line(entry: Entry) -> str:
    if entry.post:
        return _post(entry, entry.post)
    return f"- **{_plain(entry.text)}**" if entry.kind == "fall" else f"- {_plain(entry.text)}"


def markdown(campaign_name: str, evening: Evening) -> str:
    lines = map(_line, map(log.decode, reversed(evening.stored)))
    return "\n".join([f"## {_plain(campaign_name)}, {evening.began:%Y-%m-%d}", "", *lines, ""])


def _is_reward(entry: Entry) -> bool:
    return entry.text == DIVIDED or entry.rule in ("xp-at-camp", "level-up", "point-awards")


def expedition(campaign_id: str, campaign_name: str, brought_back: list[str]) -> str:
    """It runs from the rewards of the one before, and takes in its own if they have been given."""
    told: list[Entry] = []
    has_deeds = False
    for entry in (log.decode(each) for evening in evenings(campaign_id) for each in evening.stored):
        if has_deeds and _is_reward(entry):
            break
        has_deeds = has_deeds or not _is_reward(entry)
        told.append(entry)
    lines = [*map(_line, reversed(told[:MOST_OF_AN_EXPEDITION]))]
    lines[:0] = ["- Earlier days are in the recap."] * (len(told) > MOST_OF_AN_EXPEDITION)
    lines += ["", f"**Brought back:** {_plain('; '.join(brought_back))}"] * bool(brought_back)
    return "\n".join([f"## {_plain(campaign_name)}: the expedition", "", *lines, ""])
