"""What leaves the server for Discord and for people's phones. A channel is registered by being imported here."""

from vtt.notify import push

__all__ = ["push"]
