"""Whether the database can be reached."""

from django.db import Error, InterfaceError, OperationalError, connection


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
