"""Taking a campaign out of the database for good."""

from vtt.models import Campaign, LogEntry, Picture, Step, Thing, Tile
from vtt.storage import database

# About as many as take a few milliseconds.
_AT_ONCE = {Tile: 10, Picture: 5, LogEntry: 500, Step: 200, Thing: 200}


def erase(campaign: Campaign) -> None:
    """Bit by bit, while other tables play. It must be past bringing back, as a kill would leave part of it."""
    for model, at_once in _AT_ONCE.items():
        rows = model._default_manager.filter(campaign=campaign)
        while keys := list(rows.values_list("pk", flat=True)[:at_once]):
            with database.batch():
                model._default_manager.filter(pk__in=keys).delete()
    campaign.delete()
