"""An account's folder of characters, reached as its page reaches it."""

import json
from secrets import token_hex
from typing import NamedTuple

from tests.web.world import SCORES
from vtt.actions.perform import perform_request
from vtt.models import Seat
from vtt.storage import games
from vtt.storage.campaigns import SeatCredential


class AtHome(NamedTuple):
    seat: Seat
    creature: str = ""

    def url(self, address=""):
        return f"/t/{self.seat.id}/{address}"

    def send(self, command, **fields):
        request = json.dumps({"key": token_hex(8), "command": command, **fields})
        return perform_request(SeatCredential.of(self.seat), request).answer

    @property
    def game(self):
        return games.load(self.seat.campaign_id)


def open_folder(client, preset="house"):
    return AtHome(Seat.objects.get(id=client.post("/characters/new/", {"preset": preset}).url.split("/")[2]))


def make_at_home(client, name, preset="house"):
    folder = open_folder(client, preset)
    if preset == "three-d6":
        answer = folder.send("instant_character", name=name)
    else:
        fields = {"character_class": "magic_user", "level": 3, "scores": SCORES, "hp": 7, "gold": 50}
        answer = folder.send("enter_character", name=name, **fields)
    assert answer.ok, answer.error
    return folder._replace(creature=answer.log[0].about)
