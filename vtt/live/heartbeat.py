"""Every socket hears its seat's frame number at a fixed pace, so that the timing tells nothing."""

import asyncio
import logging
from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from django.conf import settings

from vtt.live import presence
from vtt.live.presence import SeatStatus
from vtt.live.threads import in_database
from vtt.storage.campaigns import SeatCredential

logger = logging.getLogger(__name__)
# Campaigns are read a few at a time, so that a click never waits behind all of them.
_BATCH = 10


class Attendance(NamedTuple):
    """What the database says of some campaigns' seats and sockets."""

    statuses: Mapping[str, SeatStatus]
    vouched_for: Collection[str]

    @classmethod
    def load(cls, campaigns: Collection[str]) -> "Attendance":
        return cls(presence.statuses(campaigns), presence.vouched_for(campaigns))

    def present(self, campaign: str) -> list[str]:
        return [status.seat for status in self.statuses.values() if status.here and status.campaign == campaign]


class Listener(Protocol):
    credential: SeatCredential

    async def beat(self, attendance: Attendance) -> None: ...


class Heartbeat:
    def __init__(self) -> None:
        self._tables: dict[str, set[Listener]] = {}
        self._task: asyncio.Task[None] | None = None

    def __contains__(self, listener: Listener) -> bool:
        return listener in self._tables.get(listener.credential.campaign, ())

    def add(self, listener: Listener) -> None:
        self._tables.setdefault(listener.credential.campaign, set()).add(listener)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())

    def discard(self, listener: Listener) -> None:
        if listener in self:
            table = self._tables[listener.credential.campaign]
            table.remove(listener)
            if not table:
                del self._tables[listener.credential.campaign]

    async def _run(self) -> None:
        while campaigns := list(self._tables):
            batches = [campaigns[start : start + _BATCH] for start in range(0, len(campaigns), _BATCH)]
            for batch in batches:
                await asyncio.sleep(settings.HEARTBEAT_SECONDS / len(batches))
                try:
                    await self._beat(batch, first=batch is batches[0])
                except Exception as error:
                    logger.warning("A heartbeat was missed: %s", type(error).__name__)

    async def _beat(self, campaigns: list[str], *, first: bool) -> None:
        listeners = [each for campaign in campaigns for each in self._tables.get(campaign, ())]
        if first:
            await in_database(presence.refresh)
        attendance = await in_database(Attendance.load, campaigns)
        for listener in listeners:
            if listener in self:
                await listener.beat(attendance)
