"""The search behind Ctrl-K."""

import json
from urllib.parse import urlencode

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.web import library_cases
from tests.web.encounter_cases import ambush
from tests.web.furnished import Fighting, ThreeD6Fighting
from vtt.screen.drawers.find import MOST_SHOWN


def results(w, who, words):
    return LexborHTMLParser(w.get(who, f"drawer/find?{urlencode({'q': words})}").text).css(".match")


def found(w, who, words):
    return [(each.css_first(".kind").text(), each.css_first("b").text()) for each in results(w, who, words)]


def enter(w, who, words):
    command = json.loads(results(w, who, words)[0].attributes["data-command"])
    return w.do(who, command.pop("command"), **command)


@pytest.mark.parametrize(
    ("words", "name", "count", "hidden"),
    [
        ("6 orcs", "Orc", 6, False),
        ("Add 2 Ogres", "Ogre", 2, False),
        ("wolves x3", "Normal Wolf", 3, False),
        ("2 fire beetles", "Fire Beetle", 2, False),
        ("4 hidden kob", "Kobold", 4, True),
        ("hidden 2 harpies", "Harpy", 2, True),
        ("3d1 zombies, hidden", "Zombie", 3, True),
        ("add a troll", "Troll", 1, False),
    ],
)
def test_a_number_and_a_name_add_monsters(w, words, name, count, hidden):
    before = set(w.game.creatures)
    enter(w, "gm", words)
    added = [(each.name, each.hidden) for key, each in w.game.creatures.items() if key not in before]
    assert added == [(name, hidden)] * count


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("troll", ("Monster", "Troll")),
        ("magic mis", ("Spell", "Magic Missile")),
        ("fireball", ("Spell", "Fire Ball")),
        ("morale", ("Rule", "Morale")),
        ("brann", ("Character", "Brann")),
        ("camp", ("Screen", "Camp")),
        ("roll 2d6+1", ("Action", "Roll 2d6+1 for everyone")),
    ],
)
def test_the_closest_name_is_first(w, words, first):
    assert found(w, "gm", words)[0] == first


def test_a_note_is_found_by_a_player_only_once_it_is_shown(w):
    key = library_cases.letter(w)
    note = w.game.library[key]
    assert ("Note", note.name) in found(w, "gm", note.text[:30])
    assert ("Handout", note.name) not in found(w, "ann", note.name)
    w.do("gm", "show_note", entry=key, everyone=True)
    assert ("Handout", note.name) in found(w, "ann", note.name)


@pytest.mark.parametrize("words", ["6 trolls", "troll", "Shade", "Wyrmtooth"])
def test_a_player_finds_no_secret_and_no_unmet_monster(w, words):
    w.keep_secrets()
    assert [each for each in found(w, "gm", words) if each[0] != "Rule"]
    assert not [each for each in found(w, "ann", words) if each[0] != "Rule"]


@pytest.mark.parametrize("world", [Fighting, ThreeD6Fighting])
@pytest.mark.parametrize("who", ["gm", "ann"])
def test_every_result_leads_somewhere(monkeypatch, world, who):
    w = world(monkeypatch)
    shown = [each.attributes for words in ("", *"abcdghlmorstw") for each in results(w, who, words)]
    addresses = {each["href"].replace("#", "drawer/") for each in shown if "href" in each}
    addresses |= {each["hx-get"] for each in shown if "hx-get" in each}
    for address in addresses - {"drawer/table"}:
        if not address.startswith("drawer/act/"):
            answer = w.get(who, address)
            assert answer.status_code == 200, address
            assert "nothing more of that" not in answer.text, address


def test_an_encounter_is_found_by_its_monsters(w):
    ambush(w, "orc")
    assert "Encounter" in dict(found(w, "gm", "orc"))


@pytest.mark.parametrize("words", ["e", "<b>", "((", "0 orcs", "9" * 80, "d0", "1d", "6 ", "/w ann hi", "99d999 orcs"])
def test_odd_words_get_a_short_answer(w, words):
    assert w.get("gm", f"drawer/find?{urlencode({'q': words})}").status_code == 200
    assert len(results(w, "gm", words)) <= MOST_SHOWN
