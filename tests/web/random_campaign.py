"""A campaign that is played at random, and the screens that each of its seats can reach."""

import re
from collections import Counter
from itertools import count
from random import Random

from django.http import Http404
from django.test import RequestFactory
from selectolax.lexbor import LexborHTMLParser

from rules.options import WHOLE_EXPEDITION
from rules.visibility import Memo
from rules.visibility.checker import Checker
from tests.rules import random_play, three_d6_random_play
from tests.rules.expedition_random_play import FINDS
from tests.web import library_cases
from tests.web.addresses import every_item
from tests.web.map_cases import MapWorld
from tests.web.roll_under_cases import ThreeD6World
from tests.web.world import World
from vtt.actions.perform import perform
from vtt.screen.drawers.registry import Opened, render_drawer
from vtt.screen.panels import Renderer, panels
from vtt.storage import campaigns
from vtt.storage.campaigns import SeatCredential

# One sheet or spell is much like the next, so a seat opens only so many of a kind at a time.
MOST_OF_A_DRAWER = 2
WITHOUT_CONTROLS = ("table", "talk", "map", "rules", "history", "record", "recap", "watch")


def _furnish(w, is_bx):
    """What random play seldom comes by."""
    for prepare in (library_cases.omens, library_cases.parcel, library_cases.pictured):
        prepare(w)
    w.do("gm", "save_encounter", from_table=True)
    for name in ("Brann", "Mab"):
        for item in ("2 healing potions", "Short bow", "2 arrows"):
            w.do("gm", "add_item", holder=w.id(name), name=item)
    if is_bx:
        w.do("gm", "edit_sheet", creature=w.id("Brann"), xp=4_000)
        w.do("gm", "give_loot", loot="Scroll = Arcane scroll: Sleep")
        scroll = w.game.stash.items[-1].id
        w.do("gm", "decipher", creature=w.id("Mab"), holder="stash", item=scroll, overrule=True)
        w.do("gm", "give", holder="stash", item=scroll, to=w.id("Mab"))
        w.do("bob", "roll_abilities")
    else:
        w.do("gm", "write_knack", creature=w.id("Mab"), kind="high_spell", name="Firestorm")


def _set_out(w):
    w.do("gm", "set_options", options=WHOLE_EXPEDITION)
    w.do("gm", "generate_region", columns=8, rows=8)
    w.do("gm", "place_party", region=min(w.game.regions))
    w.do("gm", "add_carrier", kind="mule")
    w.do("gm", "add_applicant", trade="porter")
    w.do("gm", "give_loot", loot=FINDS)


class RandomCampaign:
    def __init__(self, monkeypatch, preset, seed):
        is_bx = preset != "three-d6"
        base = (MapWorld if preset in ("house", "classic") else World) if is_bx else ThreeD6World
        self.w = type("Preset", (base,), {"preset": preset})(monkeypatch)
        self.choose = (random_play if is_bx else three_d6_random_play).choose
        self.random, self.keys = Random(f"{preset} {seed}"), count()
        self.credentials = {seat.id: SeatCredential.of(seat) for seat in self.w.seats.values()}
        _furnish(self.w, is_bx)
        if preset in ("house", "three-d6"):
            _set_out(self.w)
        self.now = campaigns.current(self.w.campaign.id)
        self.people = self.now.membership.people

    def perform(self, person, command):
        return perform(self.credentials[person.seat], f"random-{next(self.keys)}", command).answer

    def step(self, pressed=None):
        self.perform(*(pressed or self.choose(self.random, self.now.game, self.people)))
        self.now = campaigns.current(self.w.campaign.id)

    def panels(self, person):
        render = Renderer()
        return LexborHTMLParser("".join(map(render, panels(self.now.scene(person), Memo()).values())))

    def screens(self, person):
        """The whole page, and the drawers that its links lead to, however deep."""
        who = next(name for name, seat in self.w.seats.items() if seat.id == person.seat)
        waiting, met, opened = ["page"], set(), Counter()
        while waiting:
            address = waiting.pop(self.random.randrange(len(waiting)))
            name, subject = re.match(r"([^/?]*)/?([^?]*)", address).groups()
            opened[name] += 1
            if opened[name] <= MOST_OF_A_DRAWER and name not in WITHOUT_CONTROLS:
                html = self.w.get(who).text if name == "page" else self.drawer(person, name, subject)
                if name == "page":
                    html += self.menus(who, person)
                    targets = LexborHTMLParser(html).css_first("#targets").html
                # A bar that is fetched uses the page's list of targets.
                screen = LexborHTMLParser(html + targets * (name in ("act", "order")))
                yield name, screen
                links = {link.attributes["href"][1:] for link in screen.css("a[href^='#']")}
                waiting += sorted(links - met)
                met |= links

    def menus(self, who, person):
        """What opens on pointing at a creature, for those who have most to offer."""
        view = self.now.scene(person).view
        rows = sorted((row for side in view.sides for row in side.rows), key=lambda row: not (row.down or row.hidden))
        actor = next(iter(view.cards), "nobody")
        return "".join(self.w.get(who, f"menu/{actor}/{row.id}").text for row in rows[:MOST_OF_A_DRAWER])

    def drawer(self, person, name, subject):
        unfolded = every_item(self.now.game.stash, *(each.pack for each in self.now.game.roster()))
        request, checker = RequestFactory().get(f"/?{unfolded}"), Checker.of(self.now.game, person)
        request.session, request.user = {}, None
        opened = Opened(request, self.credentials[person.seat], self.now.scene(person), subject, checker)
        try:
            return render_drawer(name, opened)
        except Http404:
            return ""
