"""Pages that keep to the protocol of wire.js and frames.js, and are cheap enough to run six at once."""

import json
import re
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

import httpx
from bs4 import BeautifulSoup
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.services import PATIENCE

_RESEND_SECONDS = 1


class Screen(threading.Thread):
    """It reconnects, sends a command again until it is answered, and fetches a snapshot on a gap."""

    def __init__(self, seat):
        super().__init__(daemon=True)
        self.seat, self.open, self.connections = seat, True, 0
        self._outbox, self._wire = {}, None
        self._resync()

    def run(self):
        while self.open:
            with suppress(OSError, WebSocketException, httpx.HTTPError), connect(**self.seat.handshake()) as self._wire:
                self.connections += 1
                self._flush()
                while self.open:
                    with suppress(TimeoutError):
                        self._take(json.loads(self._wire.recv(0.2)))
            time.sleep(0.1)

    def reopened(self):
        """The same page, as it was left, with a new connection."""
        again = Screen(self.seat)
        again.frames = self.frames
        again.start()
        return again

    def ask(self, command):
        answers, deadline = SimpleQueue(), time.monotonic() + PATIENCE
        self._outbox[command["key"]] = json.dumps(command), answers
        while time.monotonic() < deadline:
            self._flush()
            with suppress(Empty):
                return answers.get(timeout=_RESEND_SECONDS)
        raise AssertionError(f"{command} was never answered.")

    def _flush(self):
        for text, _ in list(self._outbox.values()):
            if self._wire:
                with suppress(OSError, WebSocketException):
                    self._wire.send(text)

    def _take(self, message):
        if answer := message.get("answer"):
            if not answer.get("unsure") and answer["key"] in self._outbox:
                self._outbox.pop(answer["key"])[1].put(answer)
        elif epoch := message.get("epoch"):
            last = self.frames[-1]
            if epoch == last["epoch"] and message.get("n") == last["n"] + 1:
                self.frames.append(message)
            elif epoch != last["epoch"] or message.get("n", message.get("beat")) > last["n"]:
                self._resync()

    def _resync(self):
        self.frames = [self.seat.snapshot()]


def shown(frames):
    """What a page shows after a snapshot and the frames that followed it."""
    snapshot, *later = (BeautifulSoup(frame["content"], "html.parser") for frame in frames)
    for part in (part for frame in later for part in frame.find_all("hx-partial")):
        target = snapshot.find(id=part["hx-target"][1:])
        if part["hx-swap"] == "beforeend":
            target.extend(list(part.children))
        else:
            target.replace_with(part.find())
    parts = [
        snapshot.find(id=name)
        for name in ("status", "roster", "alerts", "order", "battle", "actions", "scene", "march")
    ]
    return [re.sub(r"\s+", " ", str(part)) for part in parts + snapshot.select("#lines .line")[-60:]]
