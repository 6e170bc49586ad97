"""The pictures of posts. One is its uploader's alone until it is posted, and then belongs to that post's readers."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from rules.refusal import Refusal
from rules.table.table import Person
from vtt.models import Picture
from vtt.storage import log
from vtt.storage.sql import Statement


def readable(campaign_id: str, reader: Person) -> QuerySet[Picture]:
    """All of a campaign's pictures, but for those of drafts and of posts that the reader may not read."""
    posts = log.readable(campaign_id, reader).values("key")
    return Picture.objects.filter(Q(poster="") | Q(post__in=posts), campaign_id=campaign_id)


def may_see(picture: Picture, reader: Person) -> bool:
    if not picture.post:
        return picture.poster == reader.seat
    return log.readable(picture.campaign_id, reader).filter(key=picture.post).exists()


def attaching(campaign_id: str, author: Person, pictures: Sequence[str], post: str) -> Statement:
    free = Picture.objects.filter(campaign_id=campaign_id, id__in=pictures, poster=author.seat, post__in=("", post))
    if free.count() < len(pictures):
        raise Refusal("One of those pictures is gone, or belongs to another post. Add it again.")
    return Statement("UPDATE vtt_picture SET post = %s WHERE id = %s", [(post, each) for each in pictures])


def deletion(campaign_id: str, post: str) -> Statement:
    return Statement("DELETE FROM vtt_picture WHERE campaign_id = %s AND post = %s", [(campaign_id, post)])
