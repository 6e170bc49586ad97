"""Who may send how much. It is settled from the headers, before a body is read."""

from django.conf import settings
from django.urls import Resolver404, resolve

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts import access

MB = 1024 * 1024
ANYONE: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
PLAYER = 16 * MB
GM = 512 * MB
# On a socket: larger than any command, and the limit on what Daphne will send too.
LARGEST_MESSAGE = MB


def check(path: str, cookies: str, size: int) -> None:
    """For a body larger than anyone may send. A route may have a lower limit of its own."""
    who, most = _allowance(path, cookies)
    if size > most:
        limit = f"{most // MB} MB" if most >= MB else f"{most // 1024} KB"
        raise Refusal(f"That is too large. You may send {limit} here.")
    throttle.UPLOADS.spend(who)


def _allowance(path: str, cookies: str) -> tuple[str, int]:
    try:
        seat_id = resolve(path).kwargs.get("seat_id")
    except Resolver404:
        return "", ANYONE
    request = access.request_with(cookies)
    if seat_id:
        seat = access.seats_held(request).filter(id=seat_id).first()
        return (seat.id, GM if seat.is_gm else PLAYER) if seat else ("", ANYONE)
    account = access.account_of(request)
    return (str(account.pk), GM) if account and account.may_run_games else ("", ANYONE)
