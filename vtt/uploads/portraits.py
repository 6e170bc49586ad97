"""Storing portraits and notes' pictures."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from rules.table.command import Command
from vtt.actions.perform import Performed, perform
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.models import Character, LogEntry, Picture, Step, Thing
from vtt.storage.campaigns import SeatCredential

# A picture is stored a moment before the command that uses it.
_IN_FLIGHT = timedelta(hours=1)
_ID = re.compile(r"[0-9a-f]{32}")


def perform_with(
    credential: SeatCredential, webp: bytes, command: Callable[[str], Command], *, in_note: bool = False, key: str = ""
) -> Performed:
    """`command` is given the picture's id, or none if `webp` is empty. A refusal leaves no picture behind."""
    picture = ""
    if webp:
        sweep(credential.campaign)
        picture = Picture.objects.create(campaign_id=credential.campaign, webp=webp, in_note=in_note).id
    performed = perform(credential, key or new_secret(), command(picture))
    if not performed.answer.ok:
        Picture.objects.filter(id=picture).delete()
    announce(performed.updates)
    return performed


def sweep(campaign: str) -> None:
    """Delete those that were replaced or dropped too long ago to undo."""
    old = Picture.objects.filter(campaign_id=campaign, poster="", made__lt=timezone.now() - _IN_FLIGHT)
    unused = set(old.values_list("id", flat=True))
    for model, column in ((Character, "sheet"), (Thing, "data"), (Step, "record"), (Step, "redo")):
        texts = model._default_manager.filter(campaign_id=campaign).exclude(**{column: None})
        for text in texts.values_list(column, flat=True) if unused else ():
            unused.difference_update(_ID.findall(text))
    # A post keeps the portrait that it was made with.
    posts = LogEntry.objects.filter(campaign_id=campaign, data__contains='"portrait":')
    for text in posts.values_list("data", flat=True) if unused else ():
        unused.difference_update(_ID.findall(text))
    old.filter(id__in=unused).delete()
