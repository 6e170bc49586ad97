"""Writing a campaign's archive. It holds all that the GM may know, and opens nothing."""

from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from rules.table.table import Person
from vtt import formats
from vtt.actions.perform import Answer
from vtt.archive.layout import LOG, MANIFEST, PARTS, STEPS, Manifest, Part
from vtt.formats.rows import Row
from vtt.models import Campaign
from vtt.storage import campaigns, log
from vtt.storage.campaigns import CampaignState

_json = msgspec.json.Encoder()


def pack(campaign_id: str, file: IO[bytes], exporter: str) -> None:
    """Of whispers, it takes those of the `exporter`, a GM's seat. With none, it takes none."""
    name, tables = _at_one_moment(campaign_id, exporter)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for part in PARTS:
            if part.picture:
                tables[part] = list(_pack_pictures(archive, part, campaign_id))
            archive.writestr(part.file, _json.encode_lines(tables[part]))
        manifest = Manifest(
            "campaign", formats.FORMAT, name, {part.file: len(rows) for part, rows in tables.items()}, exporter
        )
        archive.writestr(MANIFEST, msgspec.json.format(_json.encode(manifest)))


def _at_one_moment(campaign_id: str, exporter: str) -> tuple[str, dict[Part, list[Row]]]:
    """A long log takes a while to read, so the table is held still only if it moved during a first try."""
    now = campaigns.current(campaign_id)
    tables = _tables(now, exporter)
    if not Campaign.objects.filter(id=campaign_id, revision=now.revision).exists():
        with transaction.atomic():
            now = campaigns.lock(campaign_id)
            tables = _tables(now, exporter)
    return now.membership.name, tables


def _rows(part: Part, campaign_id: str) -> QuerySet[Any]:
    return part.model._default_manager.filter(campaign_id=campaign_id).order_by("pk")


def _tables(now: CampaignState, exporter: str) -> dict[Part, list[Row]]:
    gm = Person(exporter or "gm", "", gm=True)
    chosen = {part: _rows(part, now.campaign) for part in PARTS if not part.picture}
    chosen[LOG] = log.readable(now.campaign, gm).order_by("pk")
    # The other steps would tell that a whisper was sent, and an answer repeats what its player was shown.
    chosen[STEPS] = chosen[STEPS].filter(record__isnull=False)
    tables = {part: list(rows.values(*part.columns)) for part, rows in chosen.items()}
    for step in tables[STEPS]:
        step["answer"] = _json.encode(Answer(step["key"], True)).decode()
    return tables


def _pack_pictures(archive: ZipFile, part: Part, campaign_id: str) -> Iterator[Row]:
    for number, row in enumerate(_rows(part, campaign_id).values(*part.columns).iterator(chunk_size=20), 1):
        path = f"{part.file.removesuffix('.jsonl')}/{number}.{part.picture}"
        archive.writestr(path, bytes(row[part.picture]), ZIP_STORED)
        yield row | {part.picture: path}
