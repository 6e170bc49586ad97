"""The host, and the host's leave to run games on a public server."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.refusal import Refusal
from vtt.models import Account, Leave

LEAVE_LASTS = timedelta(days=7)


def has_host() -> bool:
    return Account.objects.filter(is_host=True).exists()


def open_leaves() -> QuerySet[Leave]:
    return Leave.objects.filter(made__gt=timezone.now() - LEAVE_LASTS).order_by("made")


def hosts_leave() -> Leave | None:
    """On a public server with no host yet, the only way to become one."""
    if not settings.PUBLIC_URL or has_host():
        return None
    return open_leaves().first() or Leave.objects.create()


@transaction.atomic
def admit(account: Account, code: str = "") -> None:
    """Save an account, with what the leave of that `code` grants. Nobody needs one until the server is public."""
    if code and not open_leaves().filter(code=code).delete()[0]:
        raise Refusal("That link has been used. Ask the host for another.")
    if code or not settings.PUBLIC_URL:
        account.has_leave = True
        if not has_host():
            account.is_host = True
            # They were printed for the host alone.
            Leave.objects.all().delete()
    account.save()
