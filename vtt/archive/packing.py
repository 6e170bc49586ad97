"""Writing a campaign's archive, a row at a time. It holds all that the GM may know, and opens nothing."""

from collections.abc import Iterable, Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from rules.table.table import Person
from vtt import formats
from vtt.actions.perform import Answer
from vtt.archive.layout import LOG, MANIFEST, PARTS, PICTURES, STEPS, Manifest, Part
from vtt.formats.rows import Row
from vtt.storage import campaigns, database, log, post_pictures
from vtt.uploads.decoding import kind_of

_json = msgspec.json.Encoder()
_AT_ONCE = 10


def pack(campaign_id: str, file: IO[bytes], exporter: str) -> None:
    """Of whispers and private posts, it takes those of the `exporter`, a GM's seat. With none, it takes none."""
    # Opening the campaign brings its rows up to today's format.
    name, counts = campaigns.current(campaign_id).membership.name, {}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive, database.snapshot():
        for part in PARTS:
            rows = _rows(part, campaign_id, exporter)
            counts[part.file] = _pack_lines(
                archive, part, _pack_pictures(archive, part, rows) if part.picture else rows
            )
        manifest = Manifest("campaign", formats.FORMAT, name, counts, exporter)
        archive.writestr(MANIFEST, msgspec.json.format(_json.encode(manifest)))


def _rows(part: Part, campaign_id: str, exporter: str) -> Iterator[Row]:
    reader = Person(exporter or "gm", "", gm=True)
    if part is LOG:
        readable = log.readable(campaign_id, reader)
        yield from map(dict, readable.order_by("pk").values(*part.columns).iterator(chunk_size=500))
        return
    table = part.model._default_manager
    # The other steps would tell that a whisper was sent, and an answer repeats what its player was shown.
    rows = table.filter(campaign_id=campaign_id, **({"record__isnull": False} if part is STEPS else {}))
    if part is PICTURES:
        rows = post_pictures.readable(campaign_id, reader)
    # The keys alone are sorted, as the database would take memory in step with the pictures to sort whole rows.
    keys = sorted(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _AT_ONCE):
        for row in table.filter(pk__in=keys[start : start + _AT_ONCE]).order_by("pk").values(*part.columns):
            yield row | {"answer": _json.encode(Answer(row["key"], True)).decode()} if part is STEPS else row


def _pack_lines(archive: ZipFile, part: Part, rows: Iterable[Row]) -> int:
    count = 0
    with archive.open(part.file, "w", force_zip64=part is LOG) as lines:
        for row in rows:
            lines.write(_json.encode(row) + b"\n")
            count += 1
    return count


def _pack_pictures(archive: ZipFile, part: Part, rows: Iterable[Row]) -> list[Row]:
    """The rows, each with the name of its picture's file."""
    named = []
    for number, row in enumerate(rows, 1):
        data = bytes(row[part.picture])
        path = f"{part.file.removesuffix('.jsonl')}/{number}.{kind_of(data).lower()}"
        archive.writestr(path, data, ZIP_STORED)
        named.append(row | {part.picture: path})
    return named
