"""Portraits, handouts, posts' pictures and maps' tiles."""

from django.db import models
from django.utils import timezone

from vtt.chance import new_secret
from vtt.models.campaigns import Campaign


class Picture(models.Model):
    """Kept in the database, so that every process and every backup has it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_secret)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    webp = models.BinaryField()
    # A portrait is for the whole table. A note's, a monster's or a place's is only for those who are shown it.
    in_note = models.BooleanField(default=False)
    # For a post's picture, the seat that sent it, and the post's key in the log once it is posted.
    poster = models.CharField(max_length=32, default="", db_default="")
    post = models.CharField(max_length=16, default="", db_default="")
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id


class Tile(models.Model):
    """Part of a map's picture. It is never served as it is: see `vtt.uploads.tiles`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tiles", db_index=False)
    picture = models.CharField(max_length=32)
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    png = models.BinaryField()  # or JPEG or WebP: only format 1 kept to PNG

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "picture", "column", "row"), name="one_tile_a_spot"),
        )

    def __str__(self) -> str:
        return f"{self.picture} {self.column},{self.row}"
