import logging
import re

# Tokens, invitations and session keys are all 32 characters long. Then a password in a URL, and
# the row that PostgreSQL quotes in an error.
_SECRET = re.compile(r"\b[a-z0-9]{32}\b|(?<=://)[^/\s]*:[^/\s]*(?=@)|(?<=DETAIL:  ).*")


class RedactingFormatter(logging.Formatter):
    """Errors quote paths, and a personal link is a path."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[withheld]", super().format(record))
