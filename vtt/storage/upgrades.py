"""Bringing a campaign's rows up to today's format, the first time that it is opened."""

from typing import Any

from django.db.models import Model, QuerySet

from vtt import formats
from vtt.chance import new_id
from vtt.formats.rows import Row, Rows, upgrade_rows
from vtt.formats.upgrade import Upgrade
from vtt.models import Campaign, Character, LogEntry, Step, Thing
from vtt.storage.steps import forgetting_redos

_MODELS = (Thing, Character, Step, LogEntry)


def bring_up_to_date(campaign: Campaign) -> None:
    """Within a transaction that has locked the campaign. Refuses one from a newer version."""
    formats.check_format(campaign.format)
    if campaign.format == formats.FORMAT:
        return
    for upgrade in formats.upgrades_from(campaign.format):
        stored = _read(campaign, upgrade)
        upgraded = Rows(*([dict(row) for row in rows] for rows in stored))
        upgrade_rows(upgrade, upgraded)
        for model, old, new in zip(_MODELS, stored, upgraded, strict=True):
            _write(campaign, model, old, new)
    # What Redo keeps is short-lived, and is not upgraded.
    forgetting_redos(campaign.id).run()
    # With a new revision, a copy that is cached now is not trusted if this transaction is rolled back.
    campaign.format, campaign.revision = formats.FORMAT, new_id()
    campaign.save(update_fields=["format", "revision"])


def _read(campaign: Campaign, upgrade: Upgrade) -> Rows:
    """The log and the answers are long, so they are read only for an upgrade that changes them."""
    steps = campaign.steps.all() if upgrade.answer_steps else campaign.steps.filter(record__isnull=False)
    log = campaign.log.all() if upgrade.entry_steps else campaign.log.none()
    tables: list[QuerySet[Any]] = [campaign.things.all(), campaign.characters.all(), steps, log]
    return Rows(*([dict(row) for row in rows.order_by("id").values()] for rows in tables))


def _write(campaign: Campaign, model: type[Model], old: list[Row], new: list[Row]) -> None:
    rows, left = model._default_manager, {row["id"]: row for row in old}
    for row in new:
        if "id" not in row:
            rows.create(campaign=campaign, **row)
        elif row != left.pop(row["id"]):
            rows.filter(pk=row["id"]).update(**row)
    for row_id in left:
        rows.filter(pk=row_id).delete()
