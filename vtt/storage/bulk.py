"""Writing and deleting many rows in short transactions, so that other tables get their turn at the database."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model, QuerySet

from vtt.models import Campaign, JournalVersion, LogEntry, Picture, Step, Thing, Tile
from vtt.storage import database

_MOST_ROWS, _MOST_BYTES = 200, 1024 * 1024
_ERASED_AT_ONCE: dict[type[Model], int] = {
    Tile: 10,
    Picture: 5,
    LogEntry: 500,
    Step: 200,
    Thing: 200,
    JournalVersion: 100,
}


def insert(model: type[Model], rows: Iterable[dict[str, Any]], **shared: Any) -> None:
    waiting: list[Model] = []
    size = 0
    for row in rows:
        waiting.append(model(**row, **shared))
        size += sum(len(value) for value in row.values() if isinstance(value, str | bytes))
        if len(waiting) == _MOST_ROWS or size >= _MOST_BYTES:
            _write(model, waiting)
            waiting, size = [], 0
    if waiting:
        _write(model, waiting)


def _write(model: type[Model], rows: list[Model]) -> None:
    with database.batch():
        model._default_manager.bulk_create(rows)


def delete(rows: QuerySet[Any], at_once: int) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:at_once]):
        with database.batch():
            rows.model._default_manager.filter(pk__in=keys).delete()


def erase(campaign: Campaign) -> None:
    """It must be past bringing back, as a kill would leave part of it."""
    for model, at_once in _ERASED_AT_ONCE.items():
        delete(model._default_manager.filter(campaign=campaign), at_once)
    campaign.delete()
