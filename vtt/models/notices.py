"""The outbox: where a campaign's notices go, and those that have yet to."""

from django.db import models
from django.utils import timezone

from vtt.chance import new_id
from vtt.models.campaigns import Campaign, Seat


class Destination(models.Model):
    """A webhook, or one browser's push subscription. It is a secret of this server, and is never exported."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="destinations")
    # Without a seat, it is told what every player may know.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="destinations")
    channel = models.CharField(max_length=16)
    address = models.TextField()
    options = models.TextField(default="{}")  # JSON, which only its channel reads
    created = models.DateTimeField(default=timezone.now)
    # Campaigns in memory hold these three and `options`, so they change only in a `write_campaign`.
    trouble = models.CharField(max_length=200, default="")
    stopped = models.BooleanField(default=False)
    testing = models.BooleanField(default=False)  # the next outcome is told at once
    # The rest is the sending loop's.
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)  # as the service or the channel asked
    lease = models.CharField(max_length=16, default="")
    leased_until = models.DateTimeField(default=timezone.now)
    last_sent = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.channel} {self.id}"


class Notice(models.Model):
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="notices", db_index=False)
    data = models.TextField()  # only its channel reads it
    due = models.DateTimeField()
    expires = models.DateTimeField()

    class Meta:
        indexes = (
            models.Index(fields=("destination", "id"), name="notices_in_order"),
            models.Index(fields=("due",), name="notices_due"),
        )

    def __str__(self) -> str:
        return f"Notice {self.pk}"
