"""The moment between a socket closing and its consumer being told, which is too short to meet on purpose."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

from asgiref.sync import async_to_sync
from autobahn.exception import Disconnected

from vtt.live.consumers import TableConsumer
from vtt.live.heartbeat import Attendance
from vtt.live.presence import SeatStatus
from vtt.storage.campaigns import SeatCredential


def test_a_closing_socket_does_not_break_the_heartbeat():
    consumer = TableConsumer()
    consumer.credential = SeatCredential("campaign", "seat", "token")
    consumer.base_send = AsyncMock(side_effect=Disconnected)
    consumer.subscribe = AsyncMock()
    statuses = {"seat": SeatStatus("seat", "campaign", "token", is_gm=False, frame=3, epoch="first", here=True)}
    # Playwright may have a loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(async_to_sync(consumer.beat), Attendance(statuses, {consumer.socket})).result()
    consumer.base_send.assert_awaited_once_with(
        {"type": "websocket.send", "text": '{"beat":3,"epoch":"first","gm":false}'}
    )
