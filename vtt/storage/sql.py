"""Statements that every click runs are written out, to suit both SQLite and PostgreSQL.

The ORM takes several times longer to build one than the database takes to run it. Everything else uses the ORM.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection


def read_one(statement: str, *values: str) -> str | None:
    """The first column of the first row, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        row = cursor.fetchone()
    return row[0] if row else None


def write_each(statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
