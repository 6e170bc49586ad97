"""Sending frames to seats, after the commit."""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from vtt.screen.frames import Updates, render_frames

logger = logging.getLogger(__name__)
Messages = list[tuple[str, dict[str, Any]]]
PATIENCE_SECONDS = 3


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
