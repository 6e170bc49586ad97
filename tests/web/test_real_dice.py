"""Real dice are asked for by name, and none that is given goes missing."""

import pytest

from rules.dice.hand import UNNAMED
from tests.web.every_case import CASES
from vtt.models import LogEntry


def asked(w, who, command, **fields):
    answer = w.send(who, command, **{"real_dice": {}} | fields)
    return [(each.name, each.sides) for each in answer.dice]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_command_names_its_dice_and_takes_them(monkeypatch, case):
    w = case.world(monkeypatch)
    who, fields = case.prepare(w)
    fields, given, lines = {**fields, "faces": []}, {}, LogEntry.objects.count()
    while (answer := w.send(who, case.command, **fields, real_dice=given)).dice:
        assert LogEntry.objects.count() == lines
        for throw in answer.dice:
            assert UNNAMED not in throw.name
            assert throw.name not in given
            given[throw.name] = [len(given) % sides + 1 for sides in throw.sides]
    assert answer.ok, answer.error


def test_a_bands_attack_dice_come_first_and_each_goes_to_its_own_goblin(w):
    w.fight("Foes")
    attack = {"attackers": [w.id("Goblin 1"), w.id("Goblin 2")], "targets": [w.id("Brann")]}
    names = ["Goblin 1: attack", "Goblin 2: attack", "Goblin 1: damage", "Goblin 2: damage"]
    assert asked(w, "gm", "attack", **attack) == list(zip(names, ([20], [20], [6], [6]), strict=True))
    miss, hit = w.do("gm", "attack", **attack, real_dice=dict(zip(names, ([3], [19], [5], [2]), strict=True))).log
    assert (miss.secret[-1], hit.kind, w.creature("Brann").hp) == ("Real dice not needed: damage (5)", "hit", 8)


def test_a_player_is_asked_the_same_whatever_the_foe_hides(w):
    attack, dice = {"attackers": [w.id("Brann")], "targets": [w.id("Goblin 1")]}, {"Brann: attack": [20]}
    questions = []
    for ac, hp in ((9, "1"), (-9, "30")):
        w.do("gm", "edit_stats", creature=w.id("Goblin 1"), ac=ac)
        w.hp("Goblin 1", hp)
        questions.append([asked(w, "ann", "attack", **attack, real_dice=given) for given in ({}, dice)])
    assert questions[0] == questions[1]
    assert ("Brann: bonus attack", [20]) in questions[0][1]


def test_a_cure_asks_for_its_die(w):
    w.hp("Brann", "-8")
    cure = {"creature": w.id("Cleo"), "spell": "c_cure_light_wounds", "targets": [w.id("Brann")]}
    assert asked(w, "ann", "cast", **cure) == [("Brann: healing", [6])]
    w.do("ann", "cast", **cure, real_dice={"Brann: healing": [4]})
    assert w.creature("Brann").hp == 7


def test_a_tie_and_an_explosion_ask_for_more(w):
    assert asked(w, "ann", "say", text="2d6!", real_dice={"2d6!": [6, 2]}) == [("2d6!, extra die 1", [6])]
    assert w.do("ann", "say", text="2d6!", real_dice={"2d6!": [6, 2], "2d6!, extra die 1": [3]}).log[0].result == "11"
    w.do("gm", "set_options", options={"ties": "reroll"})
    w.do("gm", "start_fight")
    tie = {"Party: initiative": [3], "Foes: initiative": [3]}
    assert len(asked(w, "gm", "advance", token=w.game.fight.token, real_dice=tie)) == 2


def test_a_blank_is_rolled_and_a_bad_face_is_named(w):
    assert w.do("ann", "say", text="d1+d6", real_dice={"1d1+1d6": [0, 4]}).log[0].result == "5"
    assert w.send("ann", "say", text="d6", real_dice={"1d6": [7]}).error == "1d6: a d6 has no face 7."


def test_a_blind_roll_asks_for_nothing(w):
    assert w.do("ann", "say", text="/br d20", real_dice={}).log[0].result == "?"


def test_faces_that_no_roll_took_are_named_to_their_sender(w):
    assert w.do("ann", "say", text="d20", faces=[7, 17]).log[-1].text == "Real dice not needed: 17."
    assert "17" not in w.log("bob")[-1]


def test_a_refusal_comes_before_any_question(w):
    w.fight("Foes")
    answer = w.send("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], real_dice={})
    assert (answer.rule, answer.dice) == ("round", [])


def test_a_potion_is_asked_for_as_what_it_seems_to_be(w):
    w.do("gm", "give_loot", loot="Murky flask = Potion of healing")
    flask = w.game.stash.items[-1].id
    w.do("ann", "give", holder="stash", item=flask, to=w.id("Brann"))
    w.hp("Brann", "-9")
    w.do("ann", "use_item", creature=w.id("Brann"), item=w.creature("Brann").pack.items[-1].id, real_dice={})
    assert w.creature("Brann").hp > 1
