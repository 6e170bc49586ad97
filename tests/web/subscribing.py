"""A browser with notices on, as the Notices screen sets it up."""

from tests.push_browser import PushBrowser
from vtt.models import Destination
from vtt.storage.push_devices import KINDS


class Phone(PushBrowser):
    def __init__(self, w, service, who="ann", *, path="", client=None, zone="UTC"):
        super().__init__(service, path or f"/push/{who}")
        self.w, self.who, self.client = w, who, client or w.client(who)
        self.key = self.client.post("/push/key").json()["key"]
        self.answer = self.subscribe(who, zone=zone).json()

    def subscribe(self, who, **changes):
        sent = self.subscription | {"name": "Firefox on Android"} | changes
        return self.client.post(self.w.url(who, "notices/subscribe"), sent, "application/json")

    @property
    def row(self):
        return Destination.objects.get(seat=self.w.seats[self.who], address=self.subscription["endpoint"])

    def post(self, action, **fields):
        return self.client.post(self.w.url(self.who, f"notices/{action}"), {"device": self.row.id} | fields)

    def choose(self, without=(), **fields):
        kinds = [each for each in KINDS if each not in without]
        return self.post("choose", **{"kinds": kinds, "quiet_from": "22:00", "quiet_until": "08:00"} | fields)

    @property
    def screen(self):
        return self.client.get(self.w.url(self.who, "drawer/notices")).text
