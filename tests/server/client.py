"""What a browser or a script does to a real server, without the browser."""

import json
import re
import secrets
import ssl
import time

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 40
# Loading the system's certificates for each client is slow. A test that uses TLS adds its own.
TRUSTED = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def browser(url):
    return httpx.Client(base_url=url, trust_env=False, follow_redirects=True, timeout=PATIENCE, verify=TRUSTED)


def submit(http, path, **fields):
    http.get(path).raise_for_status()
    return post_form(http, path, **fields).raise_for_status()


def post_form(http, path, **fields):
    data = {**fields, "csrfmiddlewaretoken": http.cookies["rushlight_csrf"]}
    return http.post(path, data=data, headers={"Origin": str(http.base_url).rstrip("/")})


def request(command, **fields):
    return {"key": secrets.token_hex(8), "command": command, **fields}


class Seat:
    """Someone who has opened their personal link. `script` uses the token alone, and `http` the cookie alone."""

    def __init__(self, url, token):
        self.url, self.token, self.http, self.script = url, token, browser(url), browser(url)
        self.script.headers["Authorization"] = f"Bearer {token}"
        self.page = self.http.get(f"/s/{token}/").raise_for_status()
        self.id = self.page.url.path.split("/")[2]

    @classmethod
    def from_link(cls, link):
        return cls(*link.rstrip("/").split("/s/"))

    @classmethod
    def from_table(cls, url, http, table):
        """The link is in the seat's own drawer."""
        drawer = http.get(f"{table.url.path}drawer/seat").raise_for_status()
        return cls(url, re.search(r"/s/(\w+)/", drawer.text)[1])

    def through(self, url):
        return Seat(url, self.token)

    def post(self, body):
        return self.script.post("/api/v1/commands", json=body)

    def do(self, command, **fields):
        answer = self.post(request(command, **fields)).json()
        assert answer["ok"], answer
        return answer

    def scene(self):
        return self.script.get("/api/v1/view").raise_for_status().json()

    def view(self):
        return self.scene()["view"]

    def rows(self):
        return {row["name"]: row for side in self.view()["sides"] for row in side["rows"]}

    def log(self):
        return [line["text"] for line in self.script.get("/api/v1/log").raise_for_status().json()["lines"]]

    def whole_log(self):
        lines, before = [], ""
        while before is not None:
            page = self.script.get("/api/v1/log", params={"before": before}).raise_for_status().json()
            lines, before = page["lines"] + lines, page["earlier"]
        return lines

    def form(self, **fields):
        self.http.get("/login/")
        return fields | {"csrfmiddlewaretoken": self.http.cookies["rushlight_csrf"]}

    def upload(self, path, files, **fields):
        return self.http.post(f"/t/{self.id}/{path}", data=self.form(**fields), files=files).json()

    def snapshot(self):
        return self.http.get(f"/t/{self.id}/snapshot").raise_for_status().json()

    def handshake(self, **changes):
        """Arguments for either of websockets' clients."""
        return {
            "uri": f"{self.url.replace('http', 'ws', 1)}/t/{self.id}/socket",
            "origin": self.url,
            "additional_headers": {"Cookie": f"rushlight_session={self.http.cookies['rushlight_session']}"},
            "proxy": None,
            "open_timeout": PATIENCE,
            "ping_interval": None,
            "ssl": TRUSTED if self.url.startswith("https:") else None,
        } | changes

    def socket(self, **changes):
        return Socket(self.handshake(**changes))

    def close(self):
        self.http.close()
        self.script.close()


class Host:
    """An account that makes tables."""

    def __init__(self, url, name="Host", link="/signup/"):
        self.url, self.http, self.seats, self.password = url, browser(url), [], secrets.token_hex(12)
        submit(self.http, link, name=name, password=self.password)

    def table(self, *players, preset="house"):
        """A new campaign's seats, the GM's first."""
        page = submit(self.http, "/new/", name="The Salt Stair", preset=preset)
        seats = [Seat.from_table(self.url, self.http, page)]
        invite = seats[0].scene()["invite"]
        for name in players:
            with browser(self.url) as http:
                seats.append(Seat.from_table(self.url, http, submit(http, f"/join/{invite}/", name=name)))
        self.seats += seats
        return seats

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for each in (self.http, *self.seats):
            each.close()


class Socket:
    """A context manager. `heard` holds all that was read, and `hello` the first heartbeat."""

    def __init__(self, handshake):
        self._handshake, self.heard = handshake, []

    def __enter__(self):
        self._connection = connect(**self._handshake, max_queue=None)
        self.wire = self._connection.__enter__()
        self.hello = self.wait_for("beat")
        return self

    def __exit__(self, *exception):
        self._connection.__exit__(*exception)

    def until(self, wanted):
        """The next message that is `wanted`."""
        deadline = time.monotonic() + PATIENCE
        while True:
            self.heard.append(json.loads(self.wire.recv(max(0, deadline - time.monotonic()))))
            if wanted(self.heard[-1]):
                return self.heard[-1]

    def wait_for(self, field):
        return self.until(lambda message: field in message)

    @property
    def frames(self):
        return [message for message in self.heard if "n" in message]

    def frame_with(self, words):
        def wanted(message):
            return words in message.get("content", "")

        return next(filter(wanted, self.heard), None) or self.until(wanted)

    def send(self, body):
        self.wire.send(json.dumps(body) if isinstance(body, dict) else body)

    def answer(self):
        return self.wait_for("answer")["answer"]

    def ask(self, body):
        self.send(body)
        return self.answer()

    def do(self, command, **fields):
        answer = self.ask(request(command, **fields))
        assert answer["ok"], answer
        return answer

    def close_code(self):
        """Reads on until the server hangs up."""
        try:
            self.until(lambda message: False)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code
