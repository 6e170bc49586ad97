"""One request to a service."""

import asyncio
from contextlib import aclosing

import httpx
from django.conf import settings
from django.utils.module_loading import import_string

from rules.refusal import Refusal
from vtt.notify.channel import Channel, Message, Outcome, Reply

MOST_AT_ONCE = 100
_MOST_READ = 16 * 1024


def new_transport() -> httpx.AsyncBaseTransport:
    """A bare transport, since it is httpx's client that logs addresses, keeps cookies and can follow redirects."""
    made: httpx.AsyncBaseTransport = import_string(settings.NOTICE_TRANSPORT)(
        limits=httpx.Limits(max_connections=MOST_AT_ONCE)
    )
    return made


async def send(transport: httpx.AsyncBaseTransport, channel: Channel, address: str, message: Message) -> Outcome:
    try:
        url = channel.checked(address)
    except Refusal:
        return Outcome("stop", "The server may no longer send to this address.")
    if message.query:
        url = url.copy_merge_params(message.query)
    request = httpx.Request("POST", url, headers={"User-Agent": "Rushlight"} | message.headers, content=message.body)
    try:
        async with asyncio.timeout(settings.NOTICE_PATIENCE_SECONDS):
            reply = await _reply(transport, request)
    except TimeoutError:
        return Outcome("retry", "The service is not answering in time.")
    except Exception:
        # What was raised may quote the address, so it goes no further.
        return Outcome("retry", "The service cannot be reached.")
    return channel.judge(reply)


async def _reply(transport: httpx.AsyncBaseTransport, request: httpx.Request) -> Reply:
    body = b""
    async with aclosing(await transport.handle_async_request(request)) as response:
        assert isinstance(response.stream, httpx.AsyncByteStream)
        async for part in response.stream:
            body += part
            if len(body) >= _MOST_READ:
                break
    return Reply(response.status_code, response.headers, body[:_MOST_READ])
