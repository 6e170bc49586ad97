"""Mirroring a campaign's public log to a Discord webhook."""

from vtt.notify.discord.webhook import Discord

__all__ = ["Discord"]
