"""No screen or frame grows with what is not on it."""

import json
import re

import pytest
from msgspec.structs import replace

from rules.gear.packs import MOST_ITEMS, MOST_OVERFULL
from rules.state import things
from tests.web import library_cases, screens
from tests.web.addresses import Addresses
from tests.web.encounter_cases import ambush
from tests.web.every_case import CASES
from vtt.actions.write import write_campaign
from vtt.screen.listing import PAGE
from vtt.screen.sparing import DRAWN_FROM


def prepare(w, numbers):
    """A copy of each kind of prep, and a grave, for each number."""
    with write_campaign(w.campaign.id, f"prep-{numbers[0]}") as write:
        write.game = game = things.shallow_copy(write.game)
        shelves = (game.places, game.library, game.encounters)
        models = [(shelf, key, each) for shelf in shelves for key, each in shelf.items() if "copy" not in key]
        for number in numbers:
            for shelf, key, each in models:
                name, copy = f"Prep {number}", f"{key[:6]}copy{number}"
                named = {"sheet": replace(each.sheet, name=name)} if hasattr(each, "sheet") else {"name": name}
                shelf[copy] = replace(each, id=copy, **named, **{"order": number} if shelf is game.places else {})
            grave = replace(next(iter(game.party())), id=f"grave{number}", name=f"Dead {number}", buried=True)
            game.creatures[grave.id], game.owners[grave.id] = grave, ""


@pytest.fixture
def prepared(w):
    for make in (library_cases.omens, library_cases.parcel, library_cases.hag):
        make(w)
    w.do("gm", "show_note", entry=library_cases.letter(w), everyone=True)
    ambush(w, "orc")
    w.do("gm", "set_wandering", chance=0)
    return w


def sizes(w, addresses):
    found = {
        (who, address): len(re.sub(r"(?s)<li id=.{1,2}line-.*?</li>", "", answer.body))
        for who in ("gm", "ann")
        for address, answer in screens.each_from_its_view(w, who, addresses)
    }
    w.do("gm", "take_turn", token=w.game.clock.token, to=w.place("Prep 130").id)
    found["going somewhere"] = len(w.frames["gm"][-1])
    w.do("gm", "take_turn", token=w.game.clock.token, leave=True)
    return found


def test_nothing_is_larger_for_four_times_the_prep(prepared):
    w = prepared
    shelves = [f"drawer/library/{each}" for each in ("table", "note", "monster", "parcel", "new.monster")]
    drawers = [each for each in Addresses(w).of("drawer") if "record" not in each and "recap" not in each]
    addresses = ["", "snapshot", *drawers, *shelves]
    prepare(w, range(100, 160))
    some = sizes(w, addresses)
    prepare(w, range(160, 340))
    more = sizes(w, addresses)
    assert {key: (some[key], size) for key, size in more.items() if size > some[key] * 1.05 + 200} == {}


def test_a_turn_sends_no_place_and_no_table(prepared):
    w = prepared
    prepare(w, range(100, 160))
    for _ in range(2):
        w.do("gm", "take_turn", token=w.game.clock.token)
    assert "Prep 1" not in w.frames["gm"][-1]


def test_all_that_is_prepared_can_be_reached(prepared):
    w = prepared
    prepare(w, range(100, 220))
    w.do("gm", "take_turn", token=w.game.clock.token, named="Prep 170")
    assert re.findall(r">Prep (\d+)</option>", w.get("gm").text)[:40] == [str(n) for n in range(150, 191) if n != 170]
    for screen, word, pages in (("places", "Prep", 3), ("encounters", "Prep", 3), ("graveyard", "Dead", 6)):
        text = "".join(w.get("gm", f"drawer/{screen}?page={page + 1}").text for page in range(pages))
        assert {f"{word} {number}" for number in range(100, 220)} == set(re.findall(rf"{word} \d+", text)), screen
    assert w.get("gm", "drawer/places?q=prep+21&page=nine").text.count('<li id="place-') == 11
    assert w.get("gm", "drawer/places?page=99").text.count('<li id="place-') == 121 - 2 * PAGE
    parcel = next(key for key, each in w.game.library.items() if each.kind == "parcel")
    assert ">Prep 219</option>" in w.get("gm", f"drawer/library/{parcel}?place=219").text


def fill_the_stash(w, lines):
    return "\n".join(f"Curio of king {number}th" for number in range(lines - len(w.game.stash.items)))


def test_an_items_controls_are_sent_only_while_it_is_open(w):
    w.do("gm", "give_loot", loot=fill_the_stash(w, MOST_ITEMS))
    closed = w.get("gm", "drawer/party").text
    assert ("Give to" in closed, len(closed) < 300 * MOST_ITEMS) == (False, True)
    assert w.get("gm", f"drawer/party?open={w.game.stash.items[7].id}").text.count("Give to") == 1


def test_a_blow_spares_the_stash_and_loot_does_not(w):
    w.hp("Brann", "-1")
    assert {"party", "rules", "handouts"} <= set(json.loads(w.frames["ann"][-1])["spared"])
    w.do("gm", "give_loot", loot="A key")
    assert "party" not in json.loads(w.frames["ann"][-1])["spared"]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_drawer_that_is_spared_has_not_changed(monkeypatch, case):
    w = case.world(monkeypatch)
    who, fields = case.prepare(w)
    addresses = [f"drawer/{name}" for name in DRAWN_FROM if name != "rules"]
    before = screens.straight_from_the_views(w, "gm", addresses)
    w.frames.clear()
    w.do(who, case.command, **fields)
    for frame in map(json.loads, w.frames["gm"]):
        spared = [each for each in addresses if each.removeprefix("drawer/") in frame.get("spared", ())]
        assert screens.straight_from_the_views(w, "gm", spared) == {each: before[each] for each in spared}


def test_a_full_stash_does_not_hold_up_the_end_of_a_fight(w):
    w.do("gm", "give_loot", loot=fill_the_stash(w, MOST_ITEMS - 1) + "\n2 bandages")
    assert w.send("gm", "give_loot", loot="A key").error == "The stash holds 200 lines. Drop something first."
    w.fight()
    w.hp("Brann", "-3")
    w.do("gm", "end_fight", token=w.game.fight.token, loot="A key", keep_foes=True)
    assert [each.name.lower() for each in w.game.stash.items[MOST_ITEMS:]][-1] == "key"
    w.fight()
    loot = fill_the_stash(w, MOST_OVERFULL) + "\nBent wand = Wand of fear"
    last = next(
        each for each in w.do("gm", "end_fight", token=w.game.fight.token, loot=loot).log if "Left" in each.text
    )
    assert (last.text, last.secret) == ("Left behind for lack of room: Bent wand ×1.", ["Wand of fear"])
    assert (len(w.game.stash.items), "Wand of fear" in w.api("ann", "log").text) == (MOST_OVERFULL, False)


def test_a_place_that_is_full_of_monsters_refuses_more_and_drops_none(w):
    place = w.place("The door").id
    answers = [w.send("gm", "stock_place", place=place, monster="orc", count=str(n + 1)) for n in range(41)]
    assert (answers[-1].error, w.place("The door").monsters[0].count) == ("A place holds 40 bands of monsters.", "1")
