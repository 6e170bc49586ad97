"""The whole database as one SQLite file, whichever database it came from, so it can be restored to either."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import Error, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, Model

from rules.refusal import Refusal
from vtt.chance import new_id
from vtt.models import Campaign, Presence
from vtt.storage import outbox, sql
from vtt.storage.scratch_folders import scratch_folder

_APPS = ("vtt", "sessions")


def has_data() -> bool:
    return any(app == "vtt" for app, _ in MigrationExecutor(connection).loader.applied_migrations)


def size() -> int:
    """About how many bytes a copy takes."""
    if connection.vendor == "sqlite":
        return int(sql.read_one("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") or 0)
    return int(sql.read_one("SELECT pg_database_size(current_database())") or 0)


def write(path: Path) -> None:
    (_copy_sqlite if connection.vendor == "sqlite" else _copy_postgres)(path)


def _copy_sqlite(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _copy_postgres(path: Path) -> None:
    """By the schema that the database has, which before an upgrade is not the one in the code."""
    loader = MigrationExecutor(connection).loader
    applied = sorted(each for each in loader.applied_migrations if each[0] in _APPS)
    if not set(applied) <= set(loader.graph.nodes):
        raise Refusal("The database belongs to a newer Rushlight. Back it up with that one.")
    with _opened(path) as file:
        MigrationExecutor(file).migrate(list(dict(applied).items()))
        with transaction.atomic(), transaction.atomic(file.alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _copy_rows(_models(loader.project_state(applied).apps), source="default", to=file.alias)


@contextmanager
def read(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Open a copy of a backup, checked and brought up to date, for `restore`."""
    with (
        scratch_folder(settings.DATA_DIR, ".restore-") as folder,
        _opened(Path(shutil.copyfile(path, folder / "copy"))) as file,
    ):
        try:
            _upgrade(file)
        except Error:
            raise Refusal(f"{path} is damaged, or is not a Rushlight backup.") from None
        yield file


def _upgrade(file: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(file)
    applied = {each for each in executor.loader.applied_migrations if each[0] == "vtt"}
    with file.cursor() as cursor:
        if not applied or cursor.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise Error
    if not applied <= set(executor.loader.graph.nodes):
        raise Refusal("That backup was made by a newer Rushlight. Upgrade to restore it.")
    executor.migrate([each for each in executor.loader.graph.leaf_nodes() if each[0] in _APPS])


@transaction.atomic
def restore(file: BaseDatabaseWrapper) -> None:
    """Replace everything with what `read` gave. Open pages see a new epoch, and load afresh."""
    models = _models(apps)
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        _copy_rows([model for model in models if model is not Presence], source=file.alias, to="default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    outbox.pause_all()
    Campaign.objects.update(epoch=new_id(), revision=new_id())


def _models(registry: Apps) -> list[type[Model]]:
    return [model for model in registry.get_models() if model._meta.app_label in _APPS]


def _copy_rows(models: list[type[Model]], source: str, to: str) -> None:
    for model in models:
        # Few pictures at a time, and many of anything else.
        size = 10 if any(isinstance(field, BinaryField) for field in model._meta.fields) else 500
        rows = model._base_manager.using(source).order_by("pk").iterator(size)
        while batch := list(islice(rows, size)):
            model._base_manager.using(to).bulk_create(batch)


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    alias = f"backup_{new_id()}"
    connections[alias] = file = DatabaseWrapper(connections.configure_settings(described)["default"], alias)
    try:
        yield file
    finally:
        file.close()
        del connections[alias]
