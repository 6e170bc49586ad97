"""The stored log. Every read goes through the reader's audience."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from rules.log import Audience, Entry
from rules.table.table import Person
from rules.visibility.lines import Line, line_for
from vtt.models import LogEntry
from vtt.storage import sql

PAGE = 60
decode = msgspec.json.Decoder(Entry).decode
_WRITE = """
    INSERT INTO vtt_logentry (campaign_id, "key", step, audience, about, data, words, story, "at", undone)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, FALSE)
"""


class Logged(NamedTuple):
    entry: Entry
    step: str = ""
    undone: bool = False

    def line(self, gm: bool) -> Line:
        return line_for(self.entry, gm=gm, step=self.step, undone=self.undone)


class Page(NamedTuple):
    lines: list[Line]  # oldest first
    earlier: str  # the `before` that gives the page before, if there is one


def _column(audience: Audience) -> str:
    return "*" if audience.everyone else f" {' '.join(['gm'] * audience.gm + list(audience.seats))} "


def write(campaign_id: str, entries: Sequence[Entry], step: str) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows = []
    for entry in entries:
        audience, data = _column(entry.audience), msgspec.json.encode(entry).decode()
        # The GM's working stays out: a search that matched it would give it away.
        words = " ".join([entry.speaker, entry.text, entry.result, *entry.working]).casefold().replace("\0", "")
        rows.append((campaign_id, entry.id, step, audience, entry.about, data, words, entry.story, now))
    sql.write_each(_WRITE, rows)


def readable(campaign_id: str, reader: Person) -> QuerySet[LogEntry]:
    allowed = Q(audience="*") | Q(audience__contains=f" {reader.seat} ")
    if reader.gm:
        allowed |= Q(audience__contains=" gm ")
    return LogEntry.objects.filter(allowed, campaign_id=campaign_id)


def read(rows: QuerySet[LogEntry]) -> list[Logged]:
    return [Logged(decode(data), step, undone) for data, step, undone in rows.values_list("data", "step", "undone")]


def find(campaign_id: str, reader: Person, key: str) -> Logged | None:
    return next(iter(read(readable(campaign_id, reader).filter(key=key))), None)


def page(campaign_id: str, reader: Person, *, before: str = "", about: str = "", words: str = "") -> Page:
    """A `before` that the reader cannot see gives an empty page, as one that never existed does."""
    rows = readable(campaign_id, reader)
    if before:
        found_at = rows.filter(key=before).values_list("id", flat=True)[:1] if before.isalnum() else []
        rows = rows.filter(id__lt=next(iter(found_at), 0))
    if about:
        rows = rows.filter(about=about)
    for word in words.replace("\0", "").casefold().split()[:8]:
        rows = rows.filter(words__contains=word)
    found = read(rows.order_by("-id")[: PAGE + 1])
    lines = [each.line(reader.gm) for each in reversed(found[:PAGE])]
    return Page(lines, lines[0].id if len(found) > PAGE else "")


def strike_out(campaign_id: str, keys: Sequence[str]) -> list[Logged]:
    rows = LogEntry.objects.filter(campaign_id=campaign_id, key__in=keys)
    rows.update(undone=True)
    return sorted(read(rows), key=lambda each: keys.index(each.entry.id))
