"""What leaves the server for Discord and for people's phones. A channel is registered by being imported here."""

from vtt.notify import discord, push

__all__ = ["discord", "push"]
