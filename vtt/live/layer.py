import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, without its scan of every channel on each message."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + self.expiry
            super()._clean_expired()  # type: ignore[misc]

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Our messages are never changed, so they need no copy, and no task each."""
        for channel in self.groups.get(group, ()):
            queue = self.channels.get(channel) or self.channels.setdefault(channel, asyncio.Queue(self.capacity))
            # A full queue loses the frame, and the page catches up when it sees the gap.
            if not queue.full():
                queue.put_nowait((time.time() + self.expiry, message))
