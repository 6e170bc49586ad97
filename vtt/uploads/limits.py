"""Who may send how much, and how much a campaign keeps."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db.models import Sum
from django.db.models.functions import Length
from django.urls import Resolver404, resolve

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts import access
from vtt.models import Picture, Tile

logger = logging.getLogger(__name__)
MB = 1024 * 1024
ANYONE: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
PLAYER = 16 * MB
GM = 512 * MB
# What a campaign may hold leaves room in an archive for its text, so the lobby takes back what it gave out.
PICTURES, ARCHIVE = 2_000 * MB, 3_000 * MB
# On a socket: larger than any command, and the limit on what Daphne will send too.
LARGEST_MESSAGE = MB


def check(path: str, cookies: str, size: int) -> None:
    """From the headers, for a body larger than anyone may send. A route may have a lower limit of its own."""
    who, most = _allowance(path, cookies)
    if size > most:
        limit = f"{most // MB:,} MB" if most >= MB else f"{most // 1024} KB"
        raise Refusal(f"That is too large. You may send {limit} here.")
    throttle.UPLOADS.spend(who)


def _allowance(path: str, cookies: str) -> tuple[str, int]:
    try:
        route = resolve(path)
    except Resolver404:
        return "", ANYONE
    request = access.request_with(cookies)
    if seat_id := route.kwargs.get("seat_id"):
        seat = access.seats_held(request, folders=True).filter(id=seat_id).first()
        return (seat.id, GM if seat.is_gm else PLAYER) if seat else ("", ANYONE)
    account = access.account_of(request)
    if not account or not account.may_run_games:
        return "", ANYONE
    return str(account.pk), ARCHIVE if route.url_name == "import_campaign" else GM


def check_room(campaign: str, size: int) -> None:
    """For a GM's picture. A portrait is tiny, and refusing one would tell a player how much the GM has prepared."""
    for model, column in ((Tile, "png"), (Picture, "webp")):
        size += model._default_manager.filter(campaign_id=campaign).aggregate(all=Sum(Length(column)))["all"] or 0
    if size > PICTURES:
        raise Refusal(
            f"A campaign may hold {PICTURES // MB:,} MB of pictures. "
            "A map or a picture that you throw away makes room once that can no longer be undone."
        )


@contextmanager
def refusing_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.warning("A temporary file failed: %s", error)
        raise Refusal("The server could not write that file. Its disk needs attention.") from None
