"""When standing orders take over a round. The rules know no wall clock, so it is kept on the campaign's row."""

from datetime import datetime

from django.db import connection
from msgspec import Struct

from vtt.models import Campaign
from vtt.storage.sql import Statement

MOST_UNATTENDED = 3


class Deadline(Struct, frozen=True):
    at: datetime | None = None  # for the round that is being fought
    every_hours: int = 0
    unattended: int = 0  # rounds in a row that a deadline has run

    @classmethod
    def of(cls, campaign: Campaign) -> "Deadline":
        return cls(campaign.deadline, campaign.deadline_every_hours, campaign.unattended_rounds)

    @property
    def is_paused(self) -> bool:
        return bool(self.every_hours) and self.unattended >= MOST_UNATTENDED


def saving(campaign_id: str, deadline: Deadline) -> Statement:
    at = connection.ops.adapt_datetimefield_value(deadline.at)
    return Statement(
        "UPDATE vtt_campaign SET deadline = %s, deadline_every_hours = %s, unattended_rounds = %s WHERE id = %s",
        [(at, deadline.every_hours, deadline.unattended, campaign_id)],
    )


def overdue(now: datetime) -> list[str]:
    return list(Campaign.objects.filter(deadline__lte=now, deleted=None).values_list("id", flat=True))
