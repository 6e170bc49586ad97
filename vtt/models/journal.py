"""The journal's past. Its pages as they stand are things of the game."""

from django.db import models

from vtt.models.campaigns import Campaign


class JournalVersion(models.Model):
    """A page as it was before someone changed it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal_versions", db_index=False)
    page = models.CharField(max_length=32)
    number = models.PositiveIntegerField()
    data = models.TextField()  # a `JournalPage`

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "page", "number"), name="one_version_a_number"),)

    def __str__(self) -> str:
        return f"{self.page}, version {self.number}"
