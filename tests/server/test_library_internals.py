"""What we use of Twisted, Daphne and Channels beyond their documented parts. A failure names the file to mend."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import AsyncMock, patch

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubLoopLayer

import vtt
from vtt.live.base_consumer import LightConsumer
from vtt.live.layer import LocalLayer
from vtt.live.redis_layer import RedisLayer

# Importing Daphne installs its event loop, so this runs in a process of its own.
DAPHNE = """
import sys, traceback
import django
django.setup()
from vtt.server.daphne_server import TableServer
from twisted.internet import reactor
from twisted.internet.testing import StringTransport
from twisted.web.http import Request
from vtt.server.body_limit import BodyLimitChannel

async def application(scope, receive, send):
    pass

def look():
    try:
        assert server.ws_factory.autoPingInterval, "daphne_server.py: ws_factory"
        channel = server.http_factory.buildProtocol(None)
        assert isinstance(channel, BodyLimitChannel), "daphne_server.py: http_factory"
        channel.makeConnection(StringTransport())
        channel.dataReceived(b"POST /up?x HTTP/1.1\\r\\nHost: a\\r\\nContent-Length: 9\\r\\n\\r\\n1234")
        assert (channel._path, channel.length) == (b"/up?x", 9), "body_limit.py: _path, length"
        assert channel.requests[-1].content.getvalue() == b"1234", "daphne_server.py: content"
        assert "_parsePOSTFormSubmission" in vars(Request(channel)), "body_limit.py: _parsePOSTFormSubmission"
        assert channel.requests[-1]._parsePOSTFormSubmission is False, "body_limit.py: _parsePOSTFormSubmission"
        print("in place", file=sys.__stdout__)
    except Exception:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        reactor.stop()

server = TableServer(application, "127.0.0.1", 0, look)
server.run()
"""


def test_daphne_and_twisted_keep_what_the_server_uses(tmp_path, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_DATA", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "vtt.settings")
    run = subprocess.run([sys.executable, "-c", DAPHNE], capture_output=True, text=True, timeout=60)
    assert "in place" in run.stdout, run.stderr


def test_the_local_layer_queues_what_channels_reads_and_sweeps_once():
    async def exchange():
        layer = LocalLayer()
        channel = await layer.new_channel()
        await layer.group_add("seat", channel)
        for number in (1, 2):
            await layer.group_send("seat", {"type": "frame", "n": number})
        return [(await layer.receive(channel))["n"] for _ in range(2)]

    with patch.object(InMemoryChannelLayer, "_clean_expired") as sweep:
        assert asyncio.run(exchange()) == [1, 2]
    assert sweep.call_count == 1


def test_the_redis_layer_makes_a_channel_that_channels_redis_reads():
    async def exchange():
        layer = RedisLayer(hosts=["redis://127.0.0.1:1"])
        channel, inner = await layer.new_channel(), layer._get_layer()
        assert isinstance(inner, RedisPubSubLoopLayer)
        inner.channels[channel].put_nowait(layer.serialize({"type": "frame"}))
        return await layer.receive(channel)

    assert asyncio.run(exchange()) == {"type": "frame"}


def test_a_consumer_dispatches_without_visiting_the_database_thread():
    consumer = LightConsumer()
    consumer.check_seat = AsyncMock()
    with patch("channels.consumer.aclose_old_connections") as closing:
        asyncio.run(consumer.dispatch({"type": "check.seat"}))
    assert (consumer.check_seat.await_count, closing.call_count) == (1, 0)


def test_each_internal_is_used_in_one_file():
    homes = {
        r"self\._path|HTTPChannel|_parsePOST": "server/body_limit.py",
        r"http_factory|ws_factory|create_application": "server/daphne_server.py",
        r"application_queue": "server/socket_compression.py",
        r"_clean_expired": "live/layer.py",
        r"_get_layer": "live/redis_layer.py",
        r"get_handler_name": "live/base_consumer.py",
    }
    root = Path(vtt.__file__).parent
    sources = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in root.rglob("*.py")}
    for pattern, home in homes.items():
        assert [name for name, text in sources.items() if re.search(pattern, text)] == [home]
