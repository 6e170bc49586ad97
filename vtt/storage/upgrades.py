"""Bringing a campaign's rows up to today's format, the first time that it is opened."""

from vtt import formats
from vtt.chance import new_id
from vtt.models import Campaign, Character, LogEntry, Step, Thing


def bring_up_to_date(campaign: Campaign) -> None:
    """Within a transaction that has locked the campaign. Refuses one from a newer version."""
    formats.check_format(campaign.format)
    if campaign.format == formats.FORMAT:
        return
    for model in (Thing, Character, Step, LogEntry):
        rows = model._default_manager.filter(campaign=campaign)
        for row in rows.values():
            columns = formats.upgraded_columns(model.__name__.lower(), dict(row), campaign.format)
            if not columns.items() <= row.items():
                rows.filter(id=row["id"]).update(**columns)
    # With a new revision, a copy that is cached now is not trusted if this transaction is rolled back.
    campaign.format, campaign.revision = formats.FORMAT, new_id()
    campaign.save(update_fields=["format", "revision"])
