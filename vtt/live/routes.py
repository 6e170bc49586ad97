from typing import Any

from django.urls import path, re_path

from vtt.live.base_consumer import LightConsumer
from vtt.live.consumers import TableConsumer


class Nowhere(LightConsumer):
    async def connect(self) -> None:
        await self.close()


_table: Any = TableConsumer.as_asgi()
_nowhere: Any = Nowhere.as_asgi()
SOCKETS: list[Any] = [path("t/<slug:seat_id>/socket", _table), re_path("", _nowhere)]
