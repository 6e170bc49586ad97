"""The transport of every test's settings. It reaches a running `StandIn` and nothing else, whatever the guard says."""

import os
from pathlib import Path

import httpx

# A folder with a file for each stand-in's port. Servers that a test starts inherit it.
PORTS = "TESTS_STAND_INS"


class StandInsOnly(httpx.AsyncHTTPTransport):
    async def handle_async_request(self, request):
        folder, url = os.environ.get(PORTS), request.url
        if not (folder and url.host == "127.0.0.1" and Path(folder, str(url.port)).exists()):
            raise httpx.ConnectError("Tests send only to their own stand-ins.")
        return await super().handle_async_request(request)
