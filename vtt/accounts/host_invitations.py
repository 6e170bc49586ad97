"""The host, and the host's invitations to run games on a public server."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.refusal import Refusal
from vtt.models import Account, HostInvitation

INVITATION_LASTS = timedelta(days=7)


def has_host() -> bool:
    return Account.objects.filter(is_host=True).exists()


def players_may_sign_up() -> bool:
    """With no seat and no link. On a public server, such an account starts no campaign."""
    return not settings.PUBLIC_URL or (settings.PLAYER_SIGN_UP and has_host())


def open_invitations() -> QuerySet[HostInvitation]:
    return HostInvitation.objects.filter(made__gt=timezone.now() - INVITATION_LASTS).order_by("made")


def first_invitation() -> HostInvitation | None:
    """On a public server with no host yet, the only way to become one."""
    if not settings.PUBLIC_URL or has_host():
        return None
    return open_invitations().first() or HostInvitation.objects.create()


@transaction.atomic
def admit(account: Account, code: str = "") -> None:
    """Save an account, with what the invitation with that `code` grants. Only a public server needs one."""
    if code and not open_invitations().filter(code=code).delete()[0]:
        raise Refusal("That link has been used. Ask the host for another.")
    if code or not settings.PUBLIC_URL:
        account.can_host_games = True
        if not has_host():
            account.is_host = True
            # They were printed for the host alone.
            HostInvitation.objects.all().delete()
    account.save()
