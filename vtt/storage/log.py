"""The stored log. Every read goes through the reader's audience."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from django.db import connection
from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Replace

from rules.log import Audience, Entry
from rules.search_words import SAME_IN_A_SEARCH, search_words
from rules.table.table import Person
from rules.visibility.lines import Line, line_for
from vtt.formats.log_columns import log_columns
from vtt.models import LogEntry
from vtt.storage.sql import Statement

PAGE = 60
decode = msgspec.json.Decoder(Entry).decode
_WRITE = """
    INSERT INTO vtt_logentry (campaign_id, "key", step, audience, about, data, words, story, "at", undone)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, FALSE)
"""


def iso_time(at: datetime) -> str:
    return at.isoformat(timespec="seconds")


class Logged(NamedTuple):
    entry: Entry
    step: str = ""
    undone: bool = False
    at: datetime | None = None

    def line(self, gm: bool) -> Line:
        at = iso_time(self.at) if self.at else ""
        return line_for(self.entry, gm=gm, step=self.step, undone=self.undone, at=at)


class Page(NamedTuple):
    lines: list[Line]  # oldest first
    earlier: str  # the `before` that gives the page before, if there is one


def insertion(campaign_id: str, entries: Sequence[Entry], step: str, at: datetime) -> Statement:
    now = connection.ops.adapt_datetimefield_value(at)
    rows = []
    for entry in entries:
        audience, about, words, story = log_columns(msgspec.to_builtins(entry))
        data = msgspec.json.encode(entry).decode()
        rows.append((campaign_id, entry.id, step, audience, about, data, words, story, now))
    return Statement(_WRITE, rows)


def readable(campaign_id: str, reader: Person) -> QuerySet[LogEntry]:
    allowed = Q(audience="*") | Q(audience__contains=f" {reader.seat} ")
    if reader.gm:
        allowed |= Q(audience__contains=" gm ")
    return LogEntry.objects.filter(allowed, campaign_id=campaign_id)


def public(campaign_id: str) -> QuerySet[LogEntry]:
    """What everyone saw, and still stands."""
    return LogEntry.objects.filter(campaign_id=campaign_id, audience="*", undone=False)


def read(rows: QuerySet[LogEntry]) -> list[Logged]:
    found = rows.values_list("data", "step", "undone", "at")
    return [Logged(decode(data), step, undone, at) for data, step, undone, at in found]


def find(campaign_id: str, reader: Person, key: str) -> Logged | None:
    return next(iter(read(readable(campaign_id, reader).filter(key=key))), None)


def _folded_for(word: str) -> F | Replace:
    """Stored words are folded as they are searched, and only in the ways that could matter to this word."""
    words: F | Replace = F("words")
    for written, plain in SAME_IN_A_SEARCH.items():
        if plain in word and (plain or any(map(str.isdigit, word))):
            words = Replace(words, Value(written), Value(plain), output_field=TextField())
    return words


def page(campaign_id: str, reader: Person, *, before: str = "", about: str = "", words: str = "") -> Page:
    """A `before` that the reader cannot see gives an empty page, as one that never existed does."""
    rows = readable(campaign_id, reader)
    if before:
        found_at = rows.filter(key=before).values_list("id", flat=True)[:1] if before.isalnum() else []
        rows = rows.filter(id__lt=next(iter(found_at), 0))
    if about:
        rows = rows.filter(about=about)
    for place, word in enumerate(search_words(words)[:8]):
        rows = rows.alias(**{f"plain_{place}": _folded_for(word)}).filter(**{f"plain_{place}__contains": word})
    found = read(rows.order_by("-id")[: PAGE + 1])
    lines = [each.line(reader.gm) for each in reversed(found[:PAGE])]
    return Page(lines, lines[0].id if len(found) > PAGE else "")


def entries(campaign_id: str, keys: Sequence[str]) -> list[Entry]:
    """A step's lines, in its own order. One that an archive left out comes as a blank that nobody may read."""
    found = {each.entry.id: each.entry for each in by_keys(campaign_id, keys)}
    return [found.get(key) or Entry(id=key, audience=Audience(), kind="event", text="") for key in keys]


def of_step(campaign_id: str, handle: str) -> list[Entry]:
    return [each.entry for each in read(LogEntry.objects.filter(campaign_id=campaign_id, step=handle, undone=False))]


def by_keys(campaign_id: str, keys: Sequence[str]) -> list[Logged]:
    found = {each.entry.id: each for each in read(LogEntry.objects.filter(campaign_id=campaign_id, key__in=keys))}
    return [found[key] for key in keys if key in found]


def striking_out(campaign_id: str, lines: Sequence[Logged]) -> Statement:
    rows = [(each.undone, campaign_id, each.entry.id) for each in lines]
    return Statement('UPDATE vtt_logentry SET undone = %s WHERE campaign_id = %s AND "key" = %s', rows)


def amendment(campaign_id: str, entry: Entry) -> Statement:
    """For a change to what an entry says. Its audience stays."""
    columns = log_columns(msgspec.to_builtins(entry))
    row = (msgspec.json.encode(entry).decode(), columns.words, columns.story, campaign_id, entry.id)
    sql = 'UPDATE vtt_logentry SET data = %s, words = %s, story = %s WHERE campaign_id = %s AND "key" = %s'
    return Statement(sql, [row])


def correction(campaign_id: str, corrected: Sequence[Entry]) -> Statement:
    """For a change to the GM's working alone, which no other column holds."""
    rows = [(msgspec.json.encode(entry).decode(), campaign_id, entry.id) for entry in corrected]
    return Statement('UPDATE vtt_logentry SET data = %s WHERE campaign_id = %s AND "key" = %s', rows)
