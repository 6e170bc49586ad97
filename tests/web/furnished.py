"""Worlds that hold one of everything, in the open and in secret, so that every screen has something to show."""

import io

from PIL import Image

from tests.web.crawl_cases import arrive, door, read_scroll
from tests.web.encounter_cases import ambush
from tests.web.hireling_cases import household
from tests.web.journal_cases import edited
from tests.web.library_cases import hag, letter, omens, parcel, saved
from tests.web.map_cases import MapWorld
from tests.web.paste_cases import CELLAR
from tests.web.region_cases import lay_a_picture, vale
from tests.web.roll_under_cases import ThreeD6World
from tests.web.test_map_pictures import painting, show_three_columns, upload
from tests.web.world import World
from vtt.models import Account, Destination, HostInvitation, Presence
from vtt.notify.push.protocol import server_key


def picture(kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (40, 60), "teal").save(file, kind)
    file.name = "me.png"
    file.seek(0)
    return file


def _post_picture(w, path):
    assert w.client("gm").post(f"/t/{w.seats['gm'].id}/{path}", {"picture": picture()}).json()["ok"]


def _write_posts(w):
    first = w.do("ann", "post", text="He *knocks*. [[1d1]]", creature=w.id("Brann")).log[0].id
    w.do("ann", "edit_post", entry=first, text="He **hammers**. [[1d1]]")
    sketch = w.client("gm").post(w.url("gm", "post-picture"), {"picture": picture()}).json()["picture"]
    w.do("gm", "post", text=f"The ring is cursed. ![Its mark]({sketch})", to=[w.seats["bob"].id])


def _furnish(w, monster):
    w.keep_secrets()
    omens(w), parcel(w), ambush(w, monster), vale(w)
    w.do("gm", "keep_adventure", name="The Mill", notes="He lies.", rooms=[CELLAR | {"monsters": f"2 × {monster}"}])
    handout = saved(w, "save_note", name="The notice", text="Wanted.")
    for note in (letter(w), handout):
        _post_picture(w, f"note/{note}")
    w.do("gm", "show_note", entry=handout, everyone=True)
    _post_picture(w, f"portrait/{w.id('Brann')}")
    _post_picture(w, f"portrait/{w.id('Goblin 1')}")
    w.do("ann", "write_notes", creature=w.id("Brann"), notes="Owes Mab 3 gp")
    w.do("gm", "tell_rumour", creature=w.id("Mab"), text="The miller keeps a second ledger. (T)")
    _write_posts(w)
    edited(w)
    w.hp("Goblin 1", "-20")
    Account.objects.create(name="Hosta", is_host=True)
    HostInvitation.objects.create()
    server_key()
    Presence.objects.create(socket="a", seat=w.seats["gm"], process="b", seen=w.campaign.created)
    _lose_a_webhook(w)


def _lose_a_webhook(w):
    address, then = "http://127.0.0.1/api/webhooks/1/token", w.campaign.created
    webhook = Destination.objects.create(
        campaign=w.campaign, channel="discord", address=address, trouble="It has gone.", stopped=True
    )
    webhook.notices.create(data="{}", due=then, expires=then)
    w.forget()


def _trade_blows(w, faces):
    w.fight("Foes")
    w.do("gm", "attack", attackers=[w.id("Goblin 1")], targets=[w.id("Brann")], faces=faces)


class Exploring(MapWorld):
    """A search waits for the GM."""

    def furnish(self):
        _furnish(self, "orc")
        _post_picture(self, f"monster-picture/{hag(self)}")
        _post_picture(self, f"place-picture/{door(self)}")
        self.do("bob", "decipher", **read_scroll(self)[1])
        read_scroll(self, "Folded scroll")
        for who in ("ann", "bob"):
            self.do(who, "roll_abilities")
        self.do("ann", "ask_search", kind="secret_doors")


class Fighting(World):
    """In a known place, on a painted map."""

    def furnish(self):
        _furnish(self, "orc")
        self.do("gm", "set_depth", depth=2)
        self.do("gm", "add_feature", place=door(self), kind="traps", text="A needle")
        arrive(self)
        hag(self)
        _post_picture(self, "place-picture/here")
        assert upload(self, painting(), across=10).json()["ok"]
        show_three_columns(self)
        lay_a_picture(self, region := min(self.game.regions))
        self.do("gm", "place_party", region=region)
        self.do("gm", "edit_underlay", region=region, shown=True)
        _trade_blows(self, [19, 3])
        gaze = {"name": "Gaze", "trigger": "met"}
        self.do("gm", "set_powers", creature=self.id("Goblin 1"), powers=[gaze])
        self.do("gm", "threaten", creatures=[self.id("Cleo")], save="breath", damage="2")
        self.do("bob", "give_orders", creature=self.id("Mab"), orders=[{"command": "act", "creature": self.id("Mab")}])
        self.do("bob", "set_standing_orders", creature=self.id("Mab"), help_fallen=True)
        self.do("ann", "leave_load", coins={"gp": 1})
        self.do("ann", "buy", creature=self.id("Brann"), ware="plate_mail")
        self.do("gm", "flee", token=self.game.fight.token, overrule=True)


class ThreeD6Fighting(ThreeD6World):
    def furnish(self):
        _furnish(self, "footpad")
        household(self)
        _trade_blows(self, [1, 1, 2, 3])
        self.do("gm", "ask_check", creatures=[self.id("Brann")], attribute="body", modifier=-3, modifier_hidden=True)


FURNISHED = (Exploring, Fighting, ThreeD6Fighting)
