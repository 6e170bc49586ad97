"""Sockets are compressed, and their limits hold for what a message inflates to."""

import autobahn
import pytest

from tests.server.client import request
from vtt.uploads import limits


@pytest.mark.parametrize("compression", ["deflate", None])
def test_a_socket_is_compressed_if_its_client_can_do_that(table, compression):
    socket = table.robin.socket()
    socket._handshake = socket._handshake | {"compression": compression}
    with socket:
        agreed = socket.wire.response.headers.get("Sec-WebSocket-Extensions", "")
        assert agreed.startswith("permessage-deflate") == (bool(compression) and autobahn.__version__ != "24.4.2")
        for _ in range(3):
            socket.do("say", text="Hello again. " * 100)
        assert socket.frame_with("Hello again.")


def test_a_message_is_measured_as_it_inflates(table):
    with table.robin.socket() as socket:
        assert "64 KB" in socket.ask(request("say", text="a" * (limits.LARGEST_MESSAGE - 1_000)))["error"]
        socket.send(request("say", text="a" * limits.LARGEST_MESSAGE))
        assert socket.close_code() in (1009, None)
    assert table.robin.do("say", text="Still here")
