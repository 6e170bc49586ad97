"""The real application, and beside it the least that a consumer could do."""

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from vtt.asgi import application as rushlight


class Relay(AsyncWebsocketConsumer):
    groups = ("floor",)

    async def dispatch(self, message):
        # As the table's consumer does. Channels' own visits a thread for each message, which would raise the floor.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send("floor", {"type": "frame", "text": text_data})

    async def frame(self, message):
        await self.send(message["text"])


_relay = Relay.as_asgi()


async def application(scope, receive, send):
    is_floor = scope["type"] == "websocket" and scope["path"] == "/floor"
    await (_relay if is_floor else rushlight)(scope, receive, send)
