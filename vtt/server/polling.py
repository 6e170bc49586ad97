"""Work that every server process looks for again and again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.db import Error as DatabaseError

logger = logging.getLogger(__name__)


async def poll(look: Callable[[], Awaitable[None]], seconds_apart: float, what: str) -> None:
    """For ever, whatever goes wrong."""
    while True:
        await asyncio.sleep(seconds_apart)
        try:
            await look()
        except DatabaseError:
            pass  # commands and /healthz report a lost database
        except Exception:
            logger.exception("%s could not be read", what)
