"""Whether the database can be reached, and how to share it with other tables."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, InterfaceError, OperationalError, connection, transaction


def has_one_writer() -> bool:
    """On SQLite, any transaction shuts every other writer out."""
    return connection.vendor == "sqlite"


@contextmanager
def snapshot() -> Iterator[None]:
    """For reading only. All is read as it was at one moment, and nobody is held up."""
    if has_one_writer():
        # Django would begin by taking the write lock. A bare savepoint is a transaction that does not.
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT reading")
            try:
                yield
            finally:
                cursor.execute("RELEASE reading")
    elif connection.in_atomic_block:
        yield
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield


@contextmanager
def batch() -> Iterator[None]:
    """One of many short transactions in a row.

    SQLite has no queue: a writer sleeps for about as long as it has waited, and tries again. So it is left a gap.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
    if has_one_writer() and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


def return_to_pool() -> None:
    """PostgreSQL's connections are few, so a thread that is about to wait gives its own back."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def was_busy(error: Error) -> bool:
    return getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def was_lost(error: Error) -> bool:
    """As against one that answered and said no, as it does when its disk is full."""
    if connection.vendor != "postgresql" or not isinstance(error, InterfaceError | OperationalError):
        return False
    # There is no state if the server said nothing. Class 08 is a broken connection, and 57P a shutdown.
    state = getattr(error.__cause__, "sqlstate", None)
    return not state or state.startswith(("08", "57P"))


def reach() -> None:
    """Raises the reason if it cannot, where PostgreSQL's pool would only say that it had waited."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    else:
        connection.ensure_connection()
