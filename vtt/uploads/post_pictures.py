"""Keeping a picture for a post that is still being written."""

from datetime import timedelta

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from rules.refusal import Refusal
from rules.table.table import Person
from vtt.models import Picture
from vtt.uploads import limits

# As long as a browser keeps the draft that names it.
UNPOSTED_LASTS = timedelta(days=90)
MOST_UNPOSTED = 30
# A player has room of their own, since the campaign's would tell how much the GM has prepared.
PLAYERS_ROOM = 50 * limits.MB


def keep(campaign: str, poster: Person, webp: bytes) -> str:
    """Gives its id."""
    own = Picture.objects.filter(campaign_id=campaign, poster=poster.seat)
    stale = list(own.filter(post="").order_by("-made").values_list("id", flat=True)[MOST_UNPOSTED - 1 :])
    own.filter(id__in=stale, post="").delete()
    if poster.gm:
        limits.check_room(campaign, len(webp))
    elif (own.aggregate(size=Sum(Length("webp")))["size"] or 0) + len(webp) > PLAYERS_ROOM:
        raise Refusal(f"Your posts may hold {PLAYERS_ROOM // limits.MB} MB of pictures. Removing a post makes room.")
    return Picture.objects.create(campaign_id=campaign, webp=webp, in_note=True, poster=poster.seat).id


def forget_unposted() -> None:
    Picture.objects.exclude(poster="").filter(post="", made__lt=timezone.now() - UNPOSTED_LASTS).delete()
