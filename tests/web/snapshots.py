"""The database's rows, read and put back without the ORM, which takes many times longer."""

from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def tables():
    return [model for app in ("vtt", "sessions") for model in apps.get_app_config(app).get_models()]


def _select(model, column=None, value=None):
    where = f" WHERE {column} = %s" if column else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table}{where} ORDER BY rowid", [value] * bool(column))
        return cursor.fetchall()


def all_rows():
    return {model._meta.db_table: rows for model in tables() if (rows := _select(model))}


def campaign_rows(campaign):
    own = [_select(model, "campaign_id", campaign.id) for model in tables() if hasattr(model, "campaign")]
    return [_select(type(campaign), "id", campaign.id), *own]


def insert(rows_by_table):
    with connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
