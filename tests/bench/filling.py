"""Campaigns that would take too long to make over HTTP. This runs beside the server, on its database."""

import json
from itertools import cycle, islice

import msgspec
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from msgspec.structs import replace

from rules.grid.cells import ROW
from rules.state import things
from tests.bench import fight
from tests.server import client
from tests.server.client import request
from vtt.accounts import access
from vtt.actions import seating
from vtt.actions.perform import perform_request
from vtt.actions.write import write_campaign
from vtt.chance import new_id
from vtt.models import LogEntry, Seat, Step
from vtt.storage.campaigns import SeatCredential
from vtt.views.seats import scene_of

GRAVES, LINES = 200, 100_000
PLACES, MONSTERS, MAPS = 2_000, 500, 30


class _Seat(client.Seat):
    """The same seat, without the HTTP."""

    def __init__(self, row):
        self.row, self.id = row, row.id

    def do(self, command, **fields):
        answer = perform_request(SeatCredential.of(self.row), json.dumps(request(command, **fields))).answer
        assert answer.ok, answer
        return answer

    def scene(self):
        return msgspec.to_builtins(scene_of(SeatCredential.of(self.row)))

    def cookie(self):
        browser = HttpRequest()
        browser.session = SessionStore()
        access.remember(browser, self.row)
        browser.session.save()
        return browser.session.session_key


class _Host:
    def table(self, *players):
        gm = seating.found_campaign("The Salt Stair", "house", "Host", None)
        return [_Seat(gm), *(_Seat(seating.join(gm.campaign, name, None)[0]) for name in players)]


def tables(count):
    """For each, its seats with their cookies, and the attacks of the side that won initiative."""
    return [_table(party_first=number % 3 == 0) for number in range(count)]


@transaction.atomic
def _table(party_first):
    gm, *_ = seats = fight.muster(_Host())
    gm.do("advance", token=gm.view()["fight"]["token"], faces=[6, 1] if party_first else [1, 6])
    return {"cookies": {seat.id: seat.cookie() for seat in seats}, "attacks": list(fight.due(gm.view(), gm.id))}


def age(gm_id):
    """Prepare, bury characters, then repeat the campaign's log and steps until there are `LINES` of each."""
    gm = _Seat(Seat.objects.get(id=gm_id))
    for number in range(GRAVES):
        name = f"Unlucky {number}"
        gm.do("enter_character", name=name, character_class="thief", level=1, scores=fight.SCORES, hp=1)
        creature = gm.rows()[name]["id"]
        gm.do("drain_energy", creature=creature, levels=1)
        gm.do("confirm_death", creature=creature)
        gm.do("bury", creature=creature)
    _prepare(gm)
    for model, cleared in ((LogEntry, {"step": ""}), (Step, {"record": None})):
        rows = list(model.objects.filter(campaign_id=gm.row.campaign_id).values())
        copies = (row | cleared | {"id": None, "key": new_id()} for row in islice(cycle(rows), LINES - len(rows)))
        model.objects.bulk_create((model(**row) for row in copies), batch_size=1000)


def _prepare(gm):
    for number in range(MAPS):
        gm.do("new_map", name=f"Level {number}")
        origin = gm.view()["map"]["sheet"]["origin"]
        gm.do("paint_floor", cells=[origin + y * ROW + x for y in range(40) for x in range(40)])
    gm.do("show_map", map="")
    gm.do("save_place", name="Cellar", aloud="Wet steps go down. " * 10, notes="A rat nests here. " * 30, loot="30 gp")
    gm.do("save_monster", name="Mire hag", ac=5, hd="3*", notes="She bargains before she bites. " * 10)
    # The rest are copies, since saving them one by one would take minutes.
    with write_campaign(gm.row.campaign_id, "copies") as write:
        write.game = game = things.shallow_copy(write.game)
        (place,), (monster,) = game.places.values(), game.library.values()
        for number in range(1, PLACES):
            copy = replace(place, id=new_id(), name=f"Cellar {number}", order=number)
            game.places[copy.id] = copy
        for number in range(1, MONSTERS):
            copy = replace(monster, id=new_id(), sheet=replace(monster.sheet, name=f"Mire hag {number}"))
            game.library[copy.id] = copy
