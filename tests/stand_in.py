"""A service on loopback that stands in for Discord or a push service."""

import atexit
import json
import os
import tempfile
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from tests.fence import PORTS

_PORTS = tempfile.TemporaryDirectory(prefix="rushlight-stand-ins-")
atexit.register(_PORTS.cleanup)
os.environ[PORTS] = _PORTS.name


class Received(NamedTuple):
    path: str
    headers: dict  # with names in lower case
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class StandIn:
    """A context manager. It answers 204, unless `will_answer` has queued something else. Clear `awake` to stall it.

    Give a real server `env`, with tests.server.settings. In process, use the `service` fixture and `deliver`.
    """

    def __init__(self):
        self.received, self._answers = [], deque()
        self.awake, self._arrived = threading.Event(), threading.Condition()
        self.awake.set()

    def will_answer(self, status, headers=None, body=b"", *, times=1):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self._answers += [(status, headers or {}, body)] * times

    def wait_until(self, is_done):
        with self._arrived:
            assert self._arrived.wait_for(is_done, 30), f"It has received only {self.received}"

    def wait_for(self, count):
        self.wait_until(lambda: len(self.received) >= count)
        return self.received

    def _answer(self, request):
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        with self._arrived:
            status, headers, answer = self._answers.popleft() if self._answers else (204, {}, b"")
            self.received.append(Received(request.path, {k.lower(): v for k, v in request.headers.items()}, body))
            self._arrived.notify_all()
        self.awake.wait(60)
        with suppress(OSError):
            request.send_response(status)
            for name, value in (headers | {"Content-Length": len(answer)}).items():
                request.send_header(name, str(value))
            request.end_headers()
            request.wfile.write(answer)

    def __enter__(self):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                stand_in._answer(self)

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.env = {"RUSHLIGHT_NOTICE_ORIGINS": self.origin}
        self._listed = Path(_PORTS.name, str(self._server.server_port))
        self._listed.touch()
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._listed.unlink()
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()
