"""Answers that a browser saves as a file."""

import asyncio
from collections.abc import AsyncIterator, Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from vtt.storage import database
from vtt.uploads.limits import MB, refusing_full_disk


class _FromDisk(FileResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Under ASGI, Django would read all of a plain file into memory first."""
        self.block_size, parts = MB, iter(self)
        while part := await asyncio.to_thread(next, parts, b""):
            yield part


def download(write: Callable[[IO[bytes]], object], content_type: str, name: str, ending: str) -> HttpResponseBase:
    """`write` fills a file, which goes to disk once it is large."""
    file = SpooledTemporaryFile(MB)  # noqa: SIM115 (the response closes it)
    with refusing_full_disk():
        write(file)
    database.return_to_pool()
    large = file.tell() > MB
    file.seek(0)
    response: HttpResponseBase
    if large:
        response = _FromDisk(file, content_type=content_type)
        response["Content-Encoding"] = "identity"  # or it would lose its length, and be read whole
    else:
        with file:
            response = HttpResponse(file.read(), content_type=content_type)
    filename = f"{slugify(name, allow_unicode=True) or 'rushlight'}{ending}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
