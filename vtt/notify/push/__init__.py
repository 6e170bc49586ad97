"""Web Push: notices on a phone or a desktop, whether or not the table is open."""

from vtt.notify.push import web_push

__all__ = ["web_push"]
