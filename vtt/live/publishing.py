"""Sending frames to seats, after the commit."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection

from vtt.screen.frames import Updates, render_frames

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Messages = list[tuple[str, dict[str, Any]]]
PATIENCE_SECONDS = 3
_SOCKETS_THREAD = ThreadPoolExecutor(1, "sockets")


def group_of(seat: str) -> str:
    return f"seat.{seat}"


def messages_for(updates: Updates) -> Messages:
    """A page that misses a frame catches up by itself, so trouble here must not fail the command."""
    messages: Messages = [(seat, {"type": "check.seat"}) for seat in updates.unseated]
    try:
        return messages + [(seat, {"type": "frame", "text": text}) for seat, text in render_frames(updates)]
    except Exception:
        logger.exception("Frames could not be rendered")
        return messages


async def publish(messages: Messages) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for seat, message in messages:
                await layer.group_send(group_of(seat), message)
    except Exception as error:
        logger.warning("Frames could not be published: %s", type(error).__name__)


def announce(updates: Updates) -> None:
    """For views. asgiref runs this on the server's own loop."""
    async_to_sync(publish)(messages_for(updates))


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """On the sockets' one thread, which keeps its connection for as long as that works."""

    def call() -> T:
        try:
            return function(*args, **kwargs)
        finally:
            if connection.errors_occurred and not connection.in_atomic_block:
                # Only if it is broken: on a full disk, SQLite might not open again.
                if connection.connection is not None and not connection.is_usable():
                    connection.close()
                connection.errors_occurred = False

    return await asyncio.get_running_loop().run_in_executor(_SOCKETS_THREAD, call)
