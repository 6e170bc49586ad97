"""A campaign with a fixed cast, played through `perform` with repeatable dice and ids."""

import json
import pickle
import time
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from random import Random
from secrets import token_hex

import time_machine
from django.test import Client

from rules.dice import Chance, RandomStream
from tests.web import snapshots
from tests.web.secrecy.fields import TRUE_NAMES
from tests.web.secrecy.markers import Marker
from vtt import chance
from vtt.actions import seating
from vtt.actions.perform import perform_request
from vtt.models import Campaign
from vtt.screen.frames import render_frames
from vtt.storage import campaigns, games
from vtt.storage.campaigns import SeatCredential

SCORES = dict.fromkeys(("str", "int", "wis", "dex", "con", "cha"), 12)
_BEGAN = time.time()
_BUILT = {}


def frozen_clock():
    """The moment at which every world is built."""
    return time_machine.travel(_BEGAN, tick=False)


@dataclass
class _Secret:
    """Worlds roll different secret faces. Their ids match, since an id is shown when its creature is."""

    faces: RandomStream
    ids: RandomStream

    def face(self, sides):
        return self.faces.face(sides)

    def token(self):
        return self.ids.token()


class World:
    """The GM; Ann, who plays Brann the fighter and Cleo the cleric; and Bob, who plays Mab the magic-user.

    Each kind of world is built once in a process, and copied after that: so patch the product after making one.
    With `secrets`, it is the twin that has kept secrets from Ann. A second world in one test needs an `id_seed`.
    """

    preset = "house"
    # For tests that change what a view holds, and so cannot use the views made when the world was built.
    starts_cold = False

    def __init__(self, monkeypatch, *, secrets=False, id_seed="ids"):
        def dice_for(key):
            faces = RandomStream(Random(("b" if secrets else "a") + key))
            return Chance(RandomStream(Random(key)), _Secret(faces, RandomStream(Random(f"ids {key}"))))

        self._ids, self._clients, self._unrendered = Random(id_seed), {}, []
        monkeypatch.setattr(chance, "dice_for", dice_for)
        monkeypatch.setattr(chance, "random_text", lambda length: f"{self._ids.getrandbits(length * 4):0{length}x}")
        if id_seed != "ids" or snapshots.all_rows():
            self._build(secrets)
        elif (kind := (type(self), secrets)) in _BUILT:
            self._restore(*_BUILT[kind])
        else:
            self._build(secrets)
            own = {name: value for name, value in vars(self).items() if name not in ("_ids", "_clients", "_unrendered")}
            own["_frames"] = self.frames
            state = campaigns.current(self.campaign.id)
            _BUILT[kind] = snapshots.all_rows(), pickle.dumps(own), self._ids.getstate(), state
        if self.starts_cold:
            self.forget()

    def _build(self, secrets):
        with frozen_clock():
            gm = seating.found_campaign("The Barrow", self.preset, "Gus", None)
            self.campaign = gm.campaign
            players = {name.lower(): seating.join(gm.campaign, name, None)[0] for name in ("Ann", "Bob")}
            self.seats, self._cookies = {"gm": gm} | players, {}
            self._frames, self.keys = defaultdict(list), defaultdict(int)
            self.cast()
            self.furnish()
            if secrets:
                self.keep_secrets()
                Marker(self, TRUE_NAMES).mark_all()
            self._cookies = {self.seats[who].token: deepcopy(self.client(who).cookies) for who in self.seats}

    def _restore(self, rows, own, ids, state):
        snapshots.insert(rows)
        vars(self).update(pickle.loads(own))
        self._ids.setstate(ids)
        campaigns.keep(state)

    def furnish(self):
        """For a subclass to go on from the cast."""

    def cast(self):
        for who, name, character_class in (
            ("ann", "Brann", "fighter"),
            ("ann", "Cleo", "cleric"),
            ("bob", "Mab", "magic_user"),
        ):
            scores = SCORES | {"int": 13}
            self.do(
                who,
                "enter_character",
                name=name,
                character_class=character_class,
                level=2,
                scores=scores,
                hp=10,
                gold=90,
            )
        self.do("ann", "buy", creature=self.id("Brann"), ware="sword")
        self.do("ann", "prepare_spells", creature=self.id("Cleo"), spells=["c_cure_light_wounds"])
        self.set_the_scene("goblin")

    def set_the_scene(self, monster):
        self.do("gm", "save_place", name="The door", aloud="A skull grins from the lintel.")
        self.do("gm", "give_loot", loot="A dull ring\n30 gp")
        self.do("gm", "add_monsters", monster=monster, count="2", alias="Goblin")
        for goblin in ("Goblin 1", "Goblin 2"):
            self.do("gm", "edit_foe", creature=self.id(goblin), max_hp=30)

    def keep_secrets(self):
        """Change all that Ann may not know, and none of what she may. Returns a hidden creature's id."""
        secretly = partial(self.do, series="secret")
        brann, goblin = self.id("Brann"), self.id("Goblin 1")
        self.keep_game_secrets(secretly, goblin)
        secretly("gm", "edit_foe", creature=goblin, max_hp=45)
        secretly("gm", "add_condition", creatures=[brann, goblin], name="Marked", hidden=True, duration="2 turns")
        secretly("gm", "poison", creatures=[brann], hidden=True, onset="30 days")
        secretly("gm", "say", text="/gmroll 3d6")
        secretly("gm", "say", text="/w Bob the ring is cursed")
        self.keep_crawl_secrets(secretly)
        secretly("bob", "write_notes", creature=self.id("Mab"), notes="Robs Brann tonight")
        return self.id("Shade")

    def keep_game_secrets(self, secretly, goblin):
        secretly("gm", "add_monsters", monster="goblin", hidden=True)
        secretly("gm", "add_foe", name="Shade", ac=2, hp="3d8", side="Below", hidden=True)
        secretly("gm", "edit_stats", creature=goblin, ac=4, thac0=17, morale=11, xp=99)
        secretly("gm", "stock_place", place=self.place("The door").id, monster="Ghoul")

    def keep_crawl_secrets(self, secretly):
        secretly("gm", "save_place", name="The vault", aloud="Gold!", notes="A lie")
        secretly("gm", "save_place", place=self.place("The door").id, notes="Bait", loot="90 gp")
        secretly("gm", "add_feature", place=self.place("The door").id, kind="secret_doors", text="A sliding stone")
        ring = self.game.stash.items[0].id
        secretly("gm", "set_truth", holder="stash", item=ring, name="Ring of woe", bonus=-1, cursed=True)
        blade = self.creature("Brann").pack.items[0].id
        secretly("gm", "set_truth", holder=self.id("Brann"), item=blade, name="Wyrmtooth", bonus=1)
        secretly("gm", "roll_wanderers")

    def place(self, name):
        return next(each for each in self.game.places.values() if each.name == name)

    def send(self, who, command, /, *, key=None, series="open", **fields):
        """Commands that only one world plays take another `series` of keys, so the rest still match."""
        self.keys[series] += 1
        self.last_key = key or f"{series}-{self.keys[series]}"
        request = json.dumps({"key": self.last_key, "command": command, **fields})
        performed = perform_request(SeatCredential.of(self.seats[who]), request)
        self._unrendered.append(performed.updates)
        self.status = performed.status
        return performed.answer

    @property
    def frames(self):
        """What each seat has been sent. They are rendered when asked for, as most tests never look."""
        names = {seat.id: name for name, seat in self.seats.items()}
        while self._unrendered:
            for seat, frame in render_frames(self._unrendered.pop(0)):
                self._frames[names[seat]].append(frame)
        return self._frames

    def do(self, who, command, /, **fields):
        answer = self.send(who, command, **fields)
        assert answer.ok, answer.error
        return answer

    @property
    def game(self):
        return games.load(self.campaign.id)

    def creature(self, title):
        return next(each for each in self.game.roster() if each.title == title)

    def id(self, title):
        return self.creature(title).id

    def advance(self, *faces):
        return self.do("gm", "advance", token=self.game.fight.token, faces=faces)

    def fight(self, first="Party"):
        self.do("gm", "start_fight")
        self.advance(*((6, 1) if first == "Party" else (1, 6)))

    def hp(self, title, change):
        return self.do("gm", "change_hp", creature=self.id(title), change=change)

    def client(self, who):
        if who not in self._clients:
            self._clients[who] = Client()
            if cookies := self._cookies.get(self.seats[who].token):
                self._clients[who].cookies = deepcopy(cookies)
            else:
                self._clients[who].get(f"/s/{self.seats[who].token}/")
        return self._clients[who]

    def url(self, who, address):
        return address if address.startswith("/") else f"/t/{self.seats[who].id}/{address}"

    def get(self, who, path=""):
        return self.client(who).get(self.url(who, path))

    def forget(self):
        """Make the process read the campaign afresh."""
        Campaign.objects.update(revision=token_hex(8))

    def cold(self, make, *arguments):
        """As a process that has never seen this campaign would make it."""
        self.forget()
        return make(self, *arguments)

    def bearer(self, who):
        return {"Authorization": f"Bearer {self.seats[who].token}"}

    def api(self, who, path, body=None):
        headers = self.bearer(who)
        if body is None:
            return Client().get(f"/api/v1/{path}", headers=headers)
        return Client(enforce_csrf_checks=True).post(f"/api/v1/{path}", body, "application/json", headers=headers)

    def log(self, who):
        return [line["text"] for line in self.api(who, "log").json()["lines"]]
