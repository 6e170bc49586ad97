"""Who holds a seat: by account, by a link opened in this browser, or by token."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from ipaddress import IPv6Address, IPv6Network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.db.models import Q, QuerySet
from django.http import HttpRequest, parse_cookie
from django.shortcuts import get_object_or_404

from vtt.models import Account, Seat
from vtt.storage.campaigns import SeatCredential

_SESSION_KEY = "seat_tokens"
_OTHERS_KEY = "others_seat_tokens"
MOST_REMEMBERED = 100
# A seat's other routes, and any new one, find nothing at a folder of characters.
FOLDER_ROUTES = frozenset(
    {"table", "snapshot", "drawer", "print_sheet", "picture", "upload_portrait", "export_character", "upload_character"}
)


def account_of(request: HttpRequest) -> Account | None:
    return request.user if isinstance(request.user, Account) else None


def seats_held(request: HttpRequest, *, deleted: bool = False, folders: bool = False) -> QuerySet[Seat]:
    """With `deleted`, those at deleted campaigns instead. With `folders`, the account's folders of characters too."""
    held = Q(token__in=request.session.get(_SESSION_KEY, []))
    if account := account_of(request):
        held |= Q(account=account)
    held &= Q(campaign__folder_of=None)
    if account and folders:
        held |= Q(campaign__folder_of=account)
    return Seat.objects.filter(held, removed=False, campaign__deleted__isnull=not deleted)


def credential_or_404(request: HttpRequest, seat_id: str) -> SeatCredential:
    """Someone else's seat and no seat at all answer alike."""
    folders = bool(request.resolver_match and request.resolver_match.url_name in FOLDER_ROUTES)
    return SeatCredential.of(get_object_or_404(seats_held(request, folders=folders), id=seat_id))


def remember(request: HttpRequest, seat: Seat) -> None:
    # A session that someone else planted must not gain the seat.
    request.session.cycle_key()
    others = [token for token in request.session.get(_SESSION_KEY, []) if token != seat.token]
    request.session[_SESSION_KEY] = [*others, seat.token][-MOST_REMEMBERED:]


def guest_seats(request: HttpRequest) -> QuerySet[Seat]:
    """This browser's seats that no password opens, and that the account could take: one to a campaign."""
    seats = seats_held(request).filter(account=None).select_related("campaign")
    if account := account_of(request):
        return seats.exclude(campaign__in=account.seats.filter(removed=False).values("campaign"))
    return seats


def claim_seats(request: HttpRequest, ids: Collection[str]) -> None:
    """Tie those guest seats to the account, so that its password opens them anywhere. The rest are someone else's."""
    account, others = account_of(request), []
    for seat in list(guest_seats(request)):
        if seat.id not in ids:
            others.append(seat.token)
        elif guest_seats(request).filter(id=seat.id).exists():
            Seat.objects.filter(id=seat.id, token=seat.token).update(account=account)
    request.session[_OTHERS_KEY] = others


@contextmanager
def keeping_others_seats(request: HttpRequest) -> Iterator[None]:
    """Signing out empties the session, which may be a guest's only way back to their seat."""
    tokens = request.session.get(_OTHERS_KEY, [])
    yield
    if tokens and _SESSION_KEY not in request.session:
        request.session[_SESSION_KEY] = tokens


def credential_for_token(request: HttpRequest) -> SeatCredential | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip().isalnum():
        return None
    at_tables = Seat.objects.filter(removed=False, campaign__deleted=None, campaign__folder_of=None)
    seat = at_tables.filter(token=token.strip()).first()
    return SeatCredential.of(seat) if seat else None


def credential_for_socket(scope: Mapping[str, Any]) -> SeatCredential | None:
    """Browsers send cookies with any site's socket, so the origin must be our own."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    try:
        if urlsplit(headers.get("origin", "")).netloc.lower() != headers.get("host", "?").lower():
            return None
    except ValueError:
        return None
    request = request_with(headers.get("cookie", ""))
    seat = seats_held(request, folders=True).filter(id=scope["url_route"]["kwargs"]["seat_id"]).first()
    return SeatCredential.of(seat) if seat else None


def request_with(cookies: str) -> HttpRequest:
    """For callers who have not come through Django's middleware."""
    request, key = HttpRequest(), parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, "")
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key if key.isalnum() else None)
    request.user = get_user(request)
    return request


def address_of(request: HttpRequest) -> str:
    """Who is asking, for limits. One household has a whole /64 of IPv6 addresses."""
    address: str = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
