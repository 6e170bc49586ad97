"""Undo, Retarget and Redo, as the log's own buttons send them."""

import json
import re
from random import Random

import pytest

from tests.web.screens import Page
from vtt.models import Step

PARTY = ("Brann", "Cleo", "Mab")


def hp(w):
    return [w.creature(name).hp for name in PARTY]


def lines(w, who="gm"):
    return w.api(who, "log").json()["lines"]


def struck(w):
    return [line["text"] for line in lines(w) if line.get("undone")]


def line(w, words):
    return next(each["id"] for each in lines(w) if each["text"].startswith(words) and not each.get("undone"))


def attack(w, attackers, targets, *faces):
    return w.do("gm", "attack", attackers=list(map(w.id, attackers)), targets=list(map(w.id, targets)), faces=faces)


def agree(w, refused):
    return w.do("gm", refused.retry.command.pop("command"), **refused.retry.command)


@pytest.fixture
def band(w):
    w.do("gm", "add_monsters", monster="goblin", count="2", alias="Goblin")
    w.fight("Foes")
    return [f"Goblin {number}" for number in (1, 2, 3, 4)]


@pytest.fixture
def volley(w, band):
    """A miss on Brann, 2 on Cleo, 6 on Mab and 1 on Brann."""
    return attack(w, band, PARTY, 2, 3, 19, 2, 19, 6, 19, 1)


def test_undo_on_one_line_of_a_band_takes_back_that_attack_alone(w, volley):
    answer = w.do("gm", "undo", entry=line(w, "Goblin 4 hits"))
    assert hp(w) == [10, 8, 4]
    assert [each.text for each in answer.log] == [f"Undone: {text}" for text in struck(w)]
    assert struck(w) == [volley.log[3].text]
    assert [w.creature(f"Goblin {n}").turn.action for n in (3, 4)] == ["attack", ""]


def test_the_step_of_a_band_takes_back_all_of_it_and_says_so(w, volley):
    (notice,) = w.do("gm", "undo", step=volley.step).log
    assert hp(w) == [10, 10, 10]
    assert all(each.text in notice.text for each in volley.log)


def test_later_attacks_on_the_same_character_stand(w, band):
    for goblin, faces in zip(band, ([19, 3], [2], [19, 4]), strict=False):
        attack(w, [goblin], ["Brann"], *faces)
    assert len(w.do("gm", "undo", entry=line(w, "Goblin 1 hits")).log) == len(struck(w)) == 1
    assert hp(w) == [6, 10, 10]
    w.do("gm", "undo", entry=line(w, "Goblin 3 hits"))
    assert hp(w) == [10, 10, 10]


def test_a_later_blow_that_no_longer_fells_is_told_again(w, band):
    attack(w, band[:2], ["Brann"], 19, 6, 19, 5)
    w.do("gm", "undo", entry=line(w, "Goblin 1 hits"))
    assert (w.creature("Brann").hp, w.creature("Brann").fall) == (5, None)
    assert [text[:12] for text in struck(w)] == ["Goblin 1 hit", "Brann falls,"]


def test_what_touched_only_another_of_the_bands_targets_stands(w, volley):
    w.hp("Cleo", "+1")
    w.do("gm", "undo", entry=line(w, "Goblin 4 hits"))
    assert hp(w) == [10, 9, 4]


def test_an_attack_is_played_again_against_the_armour_of_its_own_time(w, band):
    w.do("gm", "add_condition", creatures=[w.id("Brann")], name="Asleep")
    attack(w, band[:2], ["Brann", "Cleo"], 19, 2, 2, 3)
    w.do("gm", "add_condition", creatures=[w.id("Cleo")], name="Asleep")
    w.do("gm", "undo", entry=line(w, "Goblin 1 hits"))
    assert hp(w) == [10, 10, 10]


def test_retargeting_onto_someone_just_felled_plays_the_attack(w, band):
    w.hp("Cleo", "2")
    attack(w, band[:3], PARTY, 2, 3, 19, 2, 19, 1)
    w.do("gm", "retarget", entry=line(w, "Goblin 3 hits"), target=w.id("Cleo"))
    assert hp(w) == [10, -1, 10]


def test_a_retarget_that_fells_someone_names_the_later_hit(w, band):
    w.hp("Brann", "5")
    attack(w, band, PARTY, 2, 3, 19, 2, 19, 6, 19, 1)
    notice = w.do("gm", "retarget", entry=line(w, "Goblin 3 hits"), target=w.id("Brann")).log[-1]
    assert hp(w) == [-1, 8, 10]
    assert notice.text.startswith("Not played again: Goblin 4 hits Brann for 1")
    assert (notice.secret, w.creature("Goblin 4").turn.action) == (["Brann is down."], "")


def test_a_whole_later_step_that_cannot_stand_is_asked_about_first(w, band):
    w.hp("Brann", "5")
    attack(w, band[:1], ["Cleo"], 19, 6)
    attack(w, band[1:2], ["Brann"], 19, 1)
    refused = w.send("gm", "retarget", entry=line(w, "Goblin 1 hits"), target=w.id("Brann"))
    assert "“Goblin 2 hits Brann for 1" in refused.error
    assert hp(w) == [4, 4, 10]
    agree(w, refused)
    assert hp(w) == [-1, 10, 10]


def test_the_prompt_names_end_turn_and_no_attack_slips_into_an_earlier_turn(w, band):
    attack(w, band[:1], ["Brann"], 19, 3)
    w.advance(), w.advance(), w.advance(1, 6)
    attack(w, band[1:2], ["Brann"], 19, 2)
    refused = w.send("gm", "undo", entry=line(w, "Goblin 1 hits"))
    assert all(words in refused.error for words in ("“End turn”", "“Roll initiative”", "“Goblin 2 hits"))
    agree(w, refused)
    assert (hp(w), w.game.fight.round) == ([10, 10, 10], 1)


def test_a_miss_that_is_retargeted_uses_the_damage_die_that_was_thrown(w, band):
    w.do("gm", "add_condition", creatures=[w.id("Cleo")], name="Asleep")
    attack(w, band[:1], ["Brann"], 2, 5)
    w.do("gm", "retarget", entry=line(w, "Goblin 1 misses"), target=w.id("Cleo"))
    assert hp(w) == [10, 5, 10]


@pytest.fixture
def claws(w):
    w.do("gm", "add_foe", name="Beast", ac=9, hp="20", damage="1d4", attacks=3)
    w.fight("Foes")
    return attack(w, ["Beast"], ["Brann"], 19, 1, 19, 2, 19, 4).log


def test_one_blow_of_several_is_undone_alone(w, claws):
    w.do("gm", "undo", entry=claws[1].id)
    assert hp(w) == [5, 10, 10]


@pytest.mark.parametrize(("one_blow", "left"), [(True, [5, 8, 10]), (False, [10, 3, 10])])
def test_one_blow_or_all_are_retargeted(w, claws, one_blow, left):
    assert "all 3" in w.get("gm", f"drawer/retarget/{claws[1].id}").text
    w.do("gm", "retarget", entry=claws[1].id, target=w.id("Cleo"), one_blow=one_blow)
    assert hp(w) == left


def test_a_bonus_hit_is_undone_without_the_twenty(w, band):
    log = attack(w, band[:1], ["Brann"], 20, 1, 19, 4).log
    w.do("gm", "undo", entry=log[1].id)
    assert (hp(w), struck(w)) == ([9, 10, 10], [log[1].text])


def test_the_save_that_another_attacker_called_for_is_still_the_same_save(w):
    w.do("gm", "add_monsters", monster="ghoul", count="2")
    w.fight("Foes")
    attack(w, ["Ghoul 1", "Ghoul 2"], ["Brann", "Cleo"], *[19, 1, 2, 1, 2, 1] * 2)
    owed = w.game.prompts
    w.do("gm", "undo", entry=line(w, "Ghoul 2 hits"))
    assert w.game.prompts == {key: each for key, each in owed.items() if each.creature == w.id("Brann")} != {}


def test_a_cleave_is_retargeted(w):
    w.do("gm", "add_monsters", monster="goblin", alias="Goblin")
    w.hp("Goblin 3", "1")
    w.fight()
    attack(w, ["Brann"], ["Goblin 3"], 20, 3)
    cleave = w.do("ann", "cleave", token=w.game.owed()[0].token, target=w.id("Goblin 1"), faces=[19, 4]).log[0]
    before = w.creature("Goblin 2").hp
    w.do("gm", "retarget", entry=cleave.id, target=w.id("Goblin 2"))
    assert (w.creature("Goblin 2").hp, w.creature("Goblin 3").is_dead) == (before - 4, True)


def test_a_line_of_a_blast_says_first_that_the_whole_blast_goes(w):
    w.do("gm", "threaten", creatures=list(map(w.id, PARTY)), name="fire", damage="3")
    refused = w.send("gm", "undo", entry=line(w, "Cleo takes"))
    assert ("“Fire strikes.”" in refused.error, hp(w)) == (True, [7, 7, 7])
    agree(w, refused)
    assert hp(w) == [10, 10, 10]


def test_an_attack_stored_by_format_1_is_undone_by_its_line(w, volley):
    row = Step.objects.get(handle=volley.step)
    record, tape = json.loads(row.record), {}
    for key, dice in record["tape"].items():
        tape.setdefault(key.partition("/")[0], []).extend(dice)
    row.record = json.dumps({**record, "tape": tape, "strikes": [], "tokens": {}})
    row.save()
    w.do("gm", "undo", entry=line(w, "Goblin 3 hits"))
    assert (hp(w), len(struck(w))) == ([9, 8, 10], 1)


def test_redo_walks_back_up_through_undos_and_retargets(w, volley):
    pages = {who: Page(w, who) for who in w.seats}
    w.frames.clear()
    w.do("gm", "undo", entry=line(w, "Goblin 4 hits"))
    w.do("gm", "retarget", entry=line(w, "Goblin 2 hits"), target=w.id("Brann"))
    w.do("gm", "undo", step=volley.step)
    w.do("ann", "say", text="Make up your mind")
    for left in ([8, 10, 4], [10, 8, 4], [9, 8, 4]):
        answer = w.do("gm", "redo", token=w.api("gm", "view").json()["last_undo"]["handle"])
        assert hp(w) == left
    assert [each.text for each in answer.log] == [f"Redone: {volley.log[3].text}"]
    assert [text[:19] for text in struck(w)] == ["Goblin 2 hits Brann"]
    assert "nothing to redo" in w.send("gm", "redo").error
    for who, page in pages.items():
        for frame in w.frames[who]:
            page.take(frame)
        assert page.shown() == w.cold(Page, who).shown(), who
    w.do("gm", "undo", step=volley.step)
    assert hp(w) == [10, 10, 10]


def test_a_new_step_ends_redo(w):
    w.do("gm", "undo", step=w.hp("Brann", "-3").step)
    w.hp("Brann", "-1")
    assert (w.send("gm", "redo").ok, hp(w)) == (False, [9, 10, 10])


def test_a_character_that_is_redone_has_its_player_again(w):
    made = w.do("bob", "instant_character").log[0]
    w.do("gm", "undo", entry=made.id)
    w.do("gm", "redo")
    assert w.game.owners[made.about] == w.seats["bob"].id


def test_a_secret_save_is_revealed(w):
    save = w.do("gm", "threaten", creatures=[w.id("Brann")], save="spells", secret=True).log[1]
    w.do("gm", "reveal_roll", entry=save.id)
    shown = lines(w, "ann")[-1]
    assert (shown["text"], shown["working"]) == (save.text, save.secret[:1])


@pytest.mark.parametrize(
    ("written", "sought"),
    [("1,000 gp", "1000 gp"), ("1000 gp", "1,000"), ("O'Malley", "O’Malley"), ("O’Malley", "o'malley"), ("−3", "-3")],
)
def test_a_search_of_the_record_ignores_how_a_word_was_typed(w, written, sought):
    w.do("ann", "say", text=f"We owe {written}, alas")
    found = w.api("bob", f"log?q=owe, {sought}").json()["lines"]
    assert [each["text"] for each in found] == [f"We owe {written}, alas"]


def told_of(w):
    """The HP that the standing lines of the log add up to."""
    standing = " ".join(each["text"] for each in lines(w) if each["kind"] == "hit" and not each.get("undone"))
    return [30 - sum(map(int, re.findall(rf"hits {name} for (\d+)", standing))) for name in PARTY]


@pytest.mark.parametrize("seed", range(3))
def test_the_log_adds_up_after_any_undoing_and_redo_puts_it_all_back(w, band, seed):
    random = Random(seed)
    for name in PARTY:
        w.do("gm", "edit_character", creature=w.id(name), max_hp=30)
        w.hp(name, "30")
    for some in (band[:1], band[1:3], band[3:]):
        faces = [face for _ in some for face in (random.choice((2, 18, 19)), random.randint(1, 6))]
        attack(w, some, random.choices(PARTY, k=2), *faces)
    before = []
    while len(before) < 6 and (blows := [each["id"] for each in lines(w) if each.get("retargetable")]):
        before.append(hp(w))
        if random.random() < 0.4:
            w.do("gm", "undo", entry=random.choice(blows))
        else:
            w.do("gm", "retarget", entry=random.choice(blows), target=w.id(random.choice(PARTY)))
        assert hp(w) == told_of(w)
    for was in reversed(before):
        w.do("gm", "redo")
        assert hp(w) == told_of(w) == was


def test_undoing_a_secret_under_a_players_attack_tells_them_nothing_if_it_still_hits(w):
    edit = w.do("gm", "edit_stats", creature=w.id("Goblin 1"), ac=8).log[0]
    w.do("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], faces=[19, 3])
    w.frames.clear()
    w.do("gm", "undo", entry=edit.id)
    assert list(w.frames) == ["gm"]
    assert "AC 6" in next(each for each in lines(w) if each["kind"] == "hit")["secret"][0]
