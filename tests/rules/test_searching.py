import pytest

from rules.camp.rest import Rest
from rules.exploration.crawling import SetPace, TakeTurn
from rules.exploration.light import LightFlame
from rules.exploration.places import ShowFeature
from rules.exploration.searching import AskSearch
from tests.rules.crawl import MISSES, ONES, prepare_place, release, search, turn
from tests.rules.table import ANN, GM, PARTY_FIRST, Scene


def in_crypt(scene=None, dice=MISSES * 2, **features):
    scene = scene or Scene()
    scene.game.book.changes["traps"] = "off"  # so that only the searchers throw dice
    return turn(scene, dice, to=prepare_place(scene, **features))


def next_day(scene):
    return scene.do(Rest(scene.game.clock.token))


@pytest.mark.rule("searching")
@pytest.mark.parametrize(
    ("character_class", "level", "kind", "chance"),
    [
        ("fighter", 1, "traps", 1),
        ("fighter", 1, "secret_doors", 1),
        ("fighter", 14, "noises", 1),
        ("elf", 1, "secret_doors", 2),
        ("elf", 10, "noises", 2),
        ("elf", 1, "treasure", 1),
        ("dwarf", 1, "traps", 2),
        ("halfling", 1, "noises", 2),
        ("thief", 1, "noises", 2),
        ("thief", 3, "noises", 3),
        ("thief", 1, "traps", 1),
        ("thief", 7, "traps", 3),
    ],
)
def test_chances_in_six(character_class, level, kind, chance):
    for face in (chance, chance + 1):
        scene = in_crypt(**{kind: "It"}).set("fighter", character_class=character_class, level=level)
        assert bool(scene.do(AskSearch(kind, ["fighter"]), [face]).game.search.finds) == (face == chance)


@pytest.mark.rule("searching")
def test_a_careful_party_searches_once_unasked_and_the_find_waits_for_the_gm():
    scene = turn(in_crypt(dice=[6, 6, 1, 6, *MISSES], traps="A pit"))
    assert "A pit" not in scene.read_by(ANN)
    [alert] = scene.view().alerts
    assert scene.do(alert.offers[0].command).view(ANN).crawl.found == ["A pit"]


@pytest.mark.rule("searching")
def test_the_gm_can_withhold_an_automatic_find():
    scene = in_crypt(dice=ONES * 2, traps="A pit")
    place = scene.view().crawl.here
    scene.do(ShowFeature(place.id, place.features[0].id, withhold=True))
    assert (scene.view().alerts, scene.view(ANN).crawl.found) == ([], [])


@pytest.mark.rule("pace")
def test_nothing_is_searched_unasked_at_speed_or_in_the_base_game():
    for scene in (Scene().do(SetPace("reckless")), Scene(pace="off")):
        assert in_crypt(scene, dice=(), traps="A pit").view().crawl.here.tries == {}


@pytest.mark.rule("searching")
@pytest.mark.parametrize("hurried", [False, True])
def test_an_unhurried_end_to_a_fight_searches(hurried):
    scene = in_crypt(Scene().do(SetPace("reckless")), dice=()).foe().start(PARTY_FIRST)
    scene.end_fight([] if hurried else MISSES * 2, hurried=hurried)
    assert bool(scene.view().crawl.here.tries) != hurried


@pytest.mark.rule("search-again")
def test_an_empty_room_with_good_dice_reads_as_a_failure():
    empty, trapped = in_crypt(), in_crypt(traps="A pit")
    assert [search(empty, ONES) for _ in range(3)] == [1, 6, 36]
    assert [search(trapped, MISSES) for _ in range(3)] == [1, 6, 36]
    assert empty.read_by(ANN) == trapped.read_by(ANN)
    assert empty.view(ANN).crawl == trapped.view(ANN).crawl


@pytest.mark.rule("search-again")
@pytest.mark.parametrize(("failures", "length", "turns"), [(0, [], 1), (1, [4], 4), (2, [2], 12)])
def test_a_find_comes_sooner_and_is_told_with_its_time(failures, length, turns):
    scene = in_crypt(traps="A pit")
    for _ in range(failures):
        search(scene, MISSES)
    asked_at = scene.game.clock.now
    scene.do(AskSearch("traps"), ONES + length, by=ANN)
    assert scene.game.clock.now == asked_at
    assert f"It may take {('1 turn', '6 turns', '6 hours')[failures]}." in scene.view(ANN).alerts[0].text
    assert "A pit" in scene.view(GM).alerts[0].text
    assert "A pit" not in scene.read_by(ANN) + repr(scene.view(ANN))
    assert release(scene) == turns
    assert "Found in Crypt: A pit" in scene.read_by(ANN)


@pytest.mark.rule("search-again")
def test_later_tries_are_daily_and_take_six_hours():
    scene = in_crypt()
    for _ in range(3):
        search(scene, MISSES)
    assert "once a day" in str(scene.refused(AskSearch("traps"), by=ANN))
    assert search(next_day(scene), MISSES) == 36
    assert "once a day" in str(scene.refused(AskSearch("traps"), by=ANN))


@pytest.mark.rule("search-again")
def test_tries_are_remembered_for_each_place_and_kind():
    scene = in_crypt()
    crypt = scene.game.crawl.place
    assert [search(scene, MISSES), search(scene, MISSES, "secret_doors")] == [1, 1]
    assert search(turn(scene, MISSES * 2, named="Stair"), MISSES) == 1
    assert search(turn(next_day(scene), to=crypt), MISSES) == 6


@pytest.mark.rule("search-again")
@pytest.mark.parametrize("choice", ["once", "daily"])
def test_without_the_ladder(choice):
    scene = in_crypt(Scene(searching=choice, pace="off"), dice=())
    assert search(scene, MISSES) == 1
    scene.refused(AskSearch("traps"), by=ANN)
    if choice == "daily":
        assert search(next_day(scene), MISSES) == 1
    else:
        assert "one try" in str(next_day(scene).refused(AskSearch("traps"), by=ANN))


@pytest.mark.rule("search-again")
def test_a_find_that_the_gm_denies_takes_the_whole_time():
    scene = in_crypt(traps="A pit")
    search(scene, MISSES)
    assert release(scene.do(AskSearch("traps"), [*ONES, 2]), nothing=True) == 6
    assert "A pit" not in scene.read_by(ANN)


@pytest.mark.rule("search-again")
def test_a_search_is_interrupted_by_the_dark_and_carried_on():
    scene = in_crypt().give("fighter", "torch").do(LightFlame("fighter"))
    search(scene, MISSES)
    assert [search(scene, MISSES), release(scene)] == [5, 1]
    assert scene.view().crawl.here.tries["traps"][0] == 3


@pytest.mark.rule("searching")
def test_a_waiting_search_holds_the_party_and_calling_it_off_costs_nothing():
    scene = in_crypt().do(AskSearch("noises"), MISSES, by=ANN)
    scene.refused(AskSearch("traps"), by=ANN)
    scene.refused(TakeTurn(scene.game.clock.token, named="Stair"))
    assert release(scene, called_off=True) == 0
    assert "noises" not in scene.view().crawl.here.tries
