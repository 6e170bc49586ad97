"""The pub/sub layer, made to sit out a Redis that is down.

Sockets stay open meanwhile, and each heartbeat tells a page what it has missed.
"""

import asyncio
import secrets
from contextlib import suppress

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError


class RedisLayer(RedisPubSubChannelLayer):
    async def new_channel(self, prefix: str = "specific.") -> str:
        """Sockets are only ever reached through groups, so their own channels need nothing of Redis."""
        name = f"{prefix}{secrets.token_hex(16)}"
        self._get_layer().channels[name] = asyncio.Queue()
        return name

    async def group_discard(self, group: str, channel: str) -> None:
        with suppress(RedisError):
            await self._get_layer().group_discard(group, channel)
