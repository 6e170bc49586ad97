"""The campaign that is frozen when a format is released."""

import io
import re

from PIL import Image

GAMES = {"bx": "house", "three-d6": "three-d6"}


def _upload(seat, path, field, **form):
    picture = io.BytesIO()
    Image.linear_gradient("L").resize((80, 60)).save(picture, "PNG")
    assert seat.upload(path, {field: picture.getvalue()}, **form)["ok"]


def _prepare(gm, monster):
    def saved(command, **fields):
        return gm.do(command, **fields)["log"][0]["about"]

    gm.do("save_table", name="Omens", rows="1-3 Crows\n4-6 Silence")
    gm.do("save_item", name="Wyrmtooth", face="Notched sword", bonus=2)
    gm.do("save_parcel", name="The chest", loot="50 gp\nWyrmtooth")
    gm.do("show_note", entry=saved("save_note", name="The letter", text="Come **alone**."), everyone=True)
    gm.do("add_troop", encounter=saved("save_encounter", name="The ford"), monster=monster, count="2d4")
    gm.do("save_place", name="The door", aloud="A skull grins from the lintel.", notes="Bait", loot="90 gp")
    _upload(gm, "map-file", "map", across="8")
    sheet = gm.view()["map"]["sheet"]
    gm.do("show_map", map=sheet["id"])
    gm.do("place_tokens", at=sheet["origin"])


def _leave_town(gm, fighter):
    gm.do("set_options", options=dict.fromkeys(("hauling", "appraising", "wages", "upkeep", "getting-lost"), "on"))
    gm.do("add_settlement", name="Thornwick")
    gm.do("tell_rumour", creature=fighter, text="The mill is haunted. (F)")
    gm.do("add_applicant", trade="guard", name="Wat")
    gm.do("add_carrier", kind="mule", name="Bess")
    gm.do("give_loot", loot="1,300 cp\n2 large sacks\nRed stone (50 gp)")


def _get_lost(gm):
    gm.do("new_region", name="The Wolds", columns=9, rows=9, terrain="hills")
    region = re.search(r"#region/(\w+)", gm.http.get(f"/t/{gm.id}/drawer/regions").text)[1]
    gm.do("place_party", region=region, hex=5005)
    gm.do("leave_load", coins={"cp": 300}, name="Under the lintel")
    gm.do("lead_astray", at="0707", veer=1)


def _write(gm, robin, fighter):
    post = robin.do("post", creature=fighter, text="We *go on*.\n\n[[1d20+2]]{Nerve}")["log"][0]["id"]
    robin.do("edit_post", entry=post, text="We go on, *slowly*.\n\n[[1d20+2]]{Nerve}")
    page = robin.do("save_journal_page", title="Old Tom", text="He sells rope.")["log"][0]["about"]
    gm.do("save_journal_page", page=page, version=1, text="He sells rope and oil.")


def _set_effects_running(gm, fighter, game):
    foe = gm.view()["sides"][1]["rows"][-1]["id"]
    gm.do("add_condition", creatures=[foe], name="Asleep", duration="4 turns")
    gm.do("add_condition", creatures=[fighter], name="Cursed", hidden=True, attack=-1)
    if game == "bx":
        gm.do("add_item", holder=fighter, name="Potion = Potion of invulnerability")
        potion = gm.view()["sheets"][fighter]["pack"]["items"][-1]["id"]
        gm.do("use_item", creature=fighter, item=potion, overrule=True)


def _give_orders(gm, robin, fighter):
    foe = gm.view()["sides"][1]["rows"][-1]["id"]
    robin.do("give_orders", creature=fighter, orders=[{"command": "attack", "attackers": [fighter], "targets": [foe]}])
    robin.do("set_standing_orders", creature=fighter, action="attack", help_fallen=True)


def furnish(host, game, *, on_expedition=False):
    """A GM and a player in mid-fight, with a little of everything.

    On an expedition they are also lost, with effects running and orders waiting.
    """
    gm, robin = host.table("Robin", preset=GAMES[game])
    monster = "goblin" if game == "bx" else "footpad"
    for _ in range(3):
        robin.do("instant_character")
    fallen, fighter, dead = (row["id"] for row in gm.view()["sides"][0]["rows"])
    robin.do("write_notes", creature=fighter, notes="Owes the ferryman 5 gp")
    robin.do("add_item", holder=fighter, name="2 torches")
    robin.do("light_flame", creature=fighter, flame="torch")
    _upload(robin, f"portrait/{fighter}", "picture")
    if on_expedition:
        _leave_town(gm, fighter)
        _get_lost(gm)
        _write(gm, robin, fighter)
    _prepare(gm, monster)
    gm.do("add_monsters", monster=monster, count="2")
    gm.do("add_monsters", monster=monster, side="Above", hidden=True)
    gm.do("say", text="/gmroll 3d6")
    gm.do("start_fight")
    gm.do("advance", token=gm.view()["fight"]["token"], faces=[6, 1])
    gm.do("change_hp", creature=dead, change="-99")
    robin.do("attack", attackers=[fighter], targets=[gm.view()["sides"][1]["rows"][0]["id"]], faces=[6])
    if on_expedition:
        _set_effects_running(gm, fighter, game)
        _give_orders(gm, robin, fighter)
    gm.do("change_hp", creature=fallen, change="=0")
    return gm, robin
