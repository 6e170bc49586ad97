"""The real application, and beside it the least that a consumer could do."""

from vtt.asgi import application as rushlight
from vtt.live.base_consumer import LightConsumer


class Relay(LightConsumer):
    """On the table's own base. Channels' visits a thread for each message, which would raise the floor."""

    groups = ("floor",)

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send("floor", {"type": "frame", "text": text_data})

    async def frame(self, message):
        await self.send(message["text"])


_relay = Relay.as_asgi()


async def application(scope, receive, send):
    is_floor = scope["type"] == "websocket" and scope["path"] == "/floor"
    await (_relay if is_floor else rushlight)(scope, receive, send)
