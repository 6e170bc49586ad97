"""Statements that every click runs are written out, to suit both SQLite and PostgreSQL.

The ORM takes several times longer to build one than the database takes to run it. So are those that one command may
run by the thousand. Everything else uses the ORM.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection


class Statement(NamedTuple):
    """Rows that are ready to be written, so that making them holds no lock."""

    text: str
    rows: Sequence[tuple[Any, ...]]

    def run(self) -> int:
        """Gives the number of rows that it met."""
        if not self.rows:
            return 0
        with connection.cursor() as cursor:
            cursor.executemany(self.text, self.rows)
            return int(cursor.rowcount)


def read_one(statement: str, *values: str) -> str | None:
    """The first column of the first row, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        row = cursor.fetchone()
    return row[0] if row else None
