"""Storing portraits and notes' pictures."""

import re
from datetime import timedelta

from django.utils import timezone

from vtt.models import Character, Picture, Step, Thing

# A picture is stored a moment before the command that uses it.
_IN_FLIGHT = timedelta(hours=1)
_ID = re.compile(r"[0-9a-f]{32}")


def keep(campaign: str, webp: bytes, *, in_note: bool = False) -> Picture:
    _sweep(campaign)
    return Picture.objects.create(campaign_id=campaign, webp=webp, in_note=in_note)


def _sweep(campaign: str) -> None:
    """Delete those that were replaced or dropped too long ago to undo."""
    old = Picture.objects.filter(campaign_id=campaign, made__lt=timezone.now() - _IN_FLIGHT)
    unused = set(old.values_list("id", flat=True))
    for model, column in ((Character, "sheet"), (Thing, "data"), (Step, "record")):
        texts = model._default_manager.filter(campaign_id=campaign).exclude(**{column: None})
        for text in texts.values_list(column, flat=True) if unused else ():
            unused.difference_update(_ID.findall(text))
    old.filter(id__in=unused).delete()
