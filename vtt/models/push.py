"""The key that signs this server's Web Push."""

from django.db import models


class PushKey(models.Model):
    """There is one, made when someone first turns notices on. It belongs to no campaign, so no export has it."""

    private = models.TextField()
    public = models.TextField()

    def __str__(self) -> str:
        return "The push key"
