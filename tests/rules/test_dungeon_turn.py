import msgspec
import pytest

from rules.bx.tables import stat_blocks
from rules.camp.rest import Rest, TakeBreather
from rules.clock.passing import PassTime
from rules.dice import Chance
from rules.engine import play, system_of
from rules.exploration.crawling import SetDepth, SetMarchingOrder, SetPace, TakeTurn
from rules.exploration.light import LightFlame, TendLight
from rules.exploration.places import LootPlace, RousePlace, SavePlace, StockPlace
from rules.exploration.wandering import MOST_WAITING, MeetWanderers, RollWanderers, table_for
from rules.health.conditions import AddCondition
from rules.health.death import Bury
from rules.party.characters import Bench
from rules.state import things
from rules.state.clock import DAY, HOUR, TURN
from rules.state.crawl import Band, Draw
from tests.rules.crawl import MISSES, prepare_place, turn, turns_since, underground
from tests.rules.table import ANN, BEN, GM, PARTY_FIRST, PEOPLE, Scene


def lit(scene):
    return scene.give("fighter", "torch", 2).do(LightFlame("fighter"), by=ANN)


def wait(scene, duration="", dice=()):
    start = scene.game.clock.now
    return turns_since(scene.do(PassTime(scene.game.clock.token, duration), dice), start)


def wanderers_coming(scene, monster="orc"):
    scene.game.watch.coming, scene.game.watch.token = Draw("w", "", (), (Band(monster, "1"),)), "w"
    return scene


@pytest.mark.rule("time")
@pytest.mark.parametrize("preset", ["house", "classic"])
def test_a_torch_lasts_four_turns_a_fight_and_a_turn(preset):
    scene = lit(Scene(preset))
    for _ in range(4):
        turn(scene)
    assert "guttering" not in scene.read_by(BEN)
    scene.foe().start(PARTY_FIRST).next_round(PARTY_FIRST).next_round(PARTY_FIRST).end_fight()
    assert "guttering: 1 turn left" in scene.read_by(BEN)
    assert [(each.left, each.low) for each in scene.view(BEN).crawl.lights] == [("1 turn", True)]
    assert "goes out. It is dark." in turn(scene).read_by(BEN)
    assert (scene.game.crawl.lights, scene.carried("fighter", "torch")) == ([], 1)


@pytest.mark.rule("time")
def test_a_fight_that_outlasts_a_turn_takes_two():
    scene = Scene().foe()
    start = scene.game.clock.now
    scene.start(PARTY_FIRST).game.clock.now += TURN
    assert turns_since(scene.end_fight(), start) == 2


@pytest.mark.rule("time")
def test_a_lantern_burns_a_flask_for_24_turns():
    scene = Scene().give("fighter", "lantern")
    assert "has no oil" in str(scene.refused(LightFlame("fighter", "lantern")))
    scene.give("fighter", "oil").do(LightFlame("fighter", "lantern"))
    assert (scene.view(ANN).crawl.lights[0].left, scene.carried("fighter", "oil")) == ("24 turns", 0)


@pytest.mark.rule("time")
def test_a_light_is_handed_on_by_its_bearer_and_keeps_overnight():
    scene = turn(lit(Scene()))
    hand_over = TendLight(scene.game.crawl.lights[0].id, to="cleric")
    scene.refused(hand_over, by=BEN)
    scene.do(hand_over, by=ANN).do(Rest(scene.game.clock.token))
    [light] = scene.view(ANN).crawl.lights
    assert (light.bearer, light.lit, light.left) == ("cleric", False, "5 turns")
    assert (scene.game.clock.day, scene.game.clock.time) == (2, "06:00")


@pytest.mark.rule("time")
@pytest.mark.parametrize("goes", [Bury("fighter"), Bench(["fighter"])])
def test_a_torch_stays_with_the_party_when_its_bearer_does_not(goes):
    scene = lit(Scene()).do(SetMarchingOrder(["thief"])).do(goes)
    assert "Fighter's torch passes to Thief." in scene.read_by(BEN)
    assert [(each.bearer, each.left) for each in scene.view(BEN).crawl.lights] == [("thief", "6 turns")]


def test_a_light_that_nobody_can_take_is_seen_to_go():
    scene = lit(Scene()).do(Bench(["cleric", "mage", "thief"])).do(Bury("fighter"))
    assert "Fighter's torch is no longer with the party. It is dark." in scene.read_by(BEN)


@pytest.mark.rule("time")
def test_a_long_skip_stops_at_each_thing_that_happens():
    scene = lit(Scene()).do(AddCondition(["cleric"], "Blessed", "2 turns"))
    assert [wait(scene, "3 hours"), wait(scene), wait(scene), wait(scene)] == [2, 3, 1, 12]
    assert scene.game.clock.owed == 0


@pytest.mark.rule("time")
def test_a_hidden_condition_does_not_stop_a_skip():
    scene = Scene().do(AddCondition(["cleric"], "Charmed", "2 turns", hidden=True))
    assert (wait(scene, "1 hour"), scene["cleric"].conditions) == (6, [])


@pytest.mark.rule("time")
def test_the_hourly_rest_is_prompted_and_skipping_it_wearies():
    scene = underground()
    assert wait(scene, "2 hours") == 5
    assert "The hourly rest is due" in [alert.title for alert in scene.view().alerts]
    assert turn(scene).foe().needs("fighter", "orc") == 11
    assert scene.do(TakeBreather(scene.game.clock.token)).needs("fighter", "orc") == 10


@pytest.mark.rule("time")
def test_one_turn_does_everything_and_is_undone_as_one():
    scene = lit(underground(wanderers=6)).do(AddCondition(["cleric"], "Blessed", "2 turns"))
    place = prepare_place(scene, traps="A pit")
    before = turn(scene).game
    before.crawl.lights[0].until = before.clock.now + TURN
    outcome = play(before, GM, TakeTurn(before.clock.token, to=place), Chance.seeded(1), PEOPLE)
    after = outcome.game
    assert (after.crawl.lights, after.creatures["cleric"].conditions) == ([], [])
    assert after.watch.coming
    assert after.places[place].tries.keys() == {"traps", "secret_doors"}
    undone = things.shallow_copy(after)
    for key, image in things.images(before, outcome.changed).items():
        things.put(undone, key, things.from_image(key, image))
    assert undone == before


@pytest.mark.rule("time")
def test_a_double_click_takes_one_turn():
    scene = Scene()
    command, start = TakeTurn(scene.game.clock.token), scene.game.clock.now
    scene.do(command).refused(command)
    assert turns_since(scene, start) == 1


@pytest.mark.rule("pace")
@pytest.mark.parametrize(
    ("switch", "pace", "times"),
    [("on", "careful", 3), ("on", "reckless", 30), ("on", "running", 90), ("on", "halted", 0), ("off", "reckless", 9)],
)
def test_the_slowest_sets_the_distance(switch, pace, times):
    scene = underground(pace=switch).set("cleric", overrides={"move": 60}).do(SetPace(pace), by=ANN)
    assert turn(turn(scene)).view(ANN).crawl.feet == 2 * 20 * times


@pytest.mark.rule("pace")
def test_the_marching_order_puts_the_unnamed_last():
    scene = Scene().do(SetMarchingOrder(["thief", "cleric"]), by=ANN)
    assert [each.id for each in scene.view(BEN).crawl.order] == ["thief", "cleric", "fighter", "mage"]


@pytest.mark.rule("wandering")
def test_wanderers_are_checked_every_second_turn_in_secret():
    scene = turn(turn(turn(underground(wanderers=1)), [2]))
    assert not scene.game.watch.coming
    scene.do(TakeTurn(scene.game.clock.token), [1, 1, *dice_for_first_wanderer(scene)])
    assert scene.view().alerts[0].title.startswith("Wandering")
    assert scene.view(ANN).alerts == []
    assert "ander" not in scene.read_by(ANN)


def dice_for_first_wanderer(scene):
    bestiary = system_of(scene.game.book).bestiary({})
    number, is_dice, _ = bestiary[table_for(bestiary, 1)[0]].appearing.partition("d")
    return [1] * int(number) if is_dice else []


@pytest.mark.rule("wandering")
def test_wanderers_stop_a_skip_but_not_sleep():
    scene = underground(wanderers=1)
    assert wait(scene, "4 turns", [1, 1, *dice_for_first_wanderer(scene)]) == 2
    sleepers = underground(wanderers=6)
    assert sleepers.do(Rest(sleepers.game.clock.token)).game.watch.coming is None


@pytest.mark.rule("wandering")
def test_every_level_has_a_table_from_the_bestiary():
    bestiary = system_of(Scene().game.book).bestiary({})
    for depth in range(1, 21):
        assert len(set(table_for(bestiary, depth)) & stat_blocks().keys()) >= 6
    assert "orc" in table_for(bestiary, 1)
    assert "orc" not in table_for(bestiary, 4)


@pytest.mark.rule("wandering")
def test_one_click_gives_reaction_surprise_distance_and_a_fight():
    hp, reaction, party_surprise, distance = [4], [1, 1], [5], [3, 4]
    scene = wanderers_coming(lit(underground())).do(MeetWanderers("w"), hp + reaction + party_surprise + distance)
    assert scene.game.fight
    assert "70 ft apart" in scene.read_by(ANN)
    assert "Reaction: attacks" in scene.read_by(GM)
    assert "Reaction" not in scene.read_by(ANN)


@pytest.mark.rule("wandering")
def test_wanderers_who_pass_by_leave_no_trace():
    scene = underground()
    seen = msgspec.json.encode(scene.view(ANN))
    wanderers_coming(scene).do(MeetWanderers("w", pass_by=True))
    assert (msgspec.json.encode(scene.view(ANN)), scene.game.watch.coming) == (seen, None)


@pytest.mark.rule("wandering")
def test_wanderers_can_be_talked_to_before_any_fight():
    scene = wanderers_coming(underground())
    outcome = play(scene.game, GM, MeetWanderers("w", parley=True), Chance.seeded(1))
    assert (outcome.game.fight, outcome.entries[-1].text[:9]) == (None, "Reaction:")
    assert [each for each in outcome.game.roster() if not each.is_character and not each.hidden]


@pytest.mark.rule("wandering")
def test_wanderers_do_not_follow_the_party_to_camp():
    assert wanderers_coming(underground()).do(SetDepth(0)).view().alerts == []


@pytest.mark.rule("wandering")
def test_new_wanderers_wait_behind_those_not_yet_answered():
    scene = underground()
    dice = [1, *dice_for_first_wanderer(scene)]
    for _ in range(MOST_WAITING):
        scene.do(RollWanderers(), dice)
    assert "no more come" in scene.refused(RollWanderers(cautious=True)).message
    waiting = [each.offers for each in scene.view().alerts]
    assert [each.offers for each in scene.do(RollWanderers(), dice).view().alerts][:-1] == waiting[1:]
    first, second, third, *others = scene.view().alerts
    for alert in (third, first, second):
        scene.do(alert.rulings[-1].command).refused(alert.rulings[-1].command)
    assert [each.offers for each in scene.view().alerts] == [each.offers for each in others]


@pytest.mark.rule("time")
@pytest.mark.parametrize(
    ("asleep", "awake"),
    [("20:00", (16, "06:00")), ("22:10", (16, "06:10")), ("29:00", (16, "13:00")), ("08:00", (16, "06:00"))],
)
def test_sleep_lasts_until_the_next_dawn_and_at_least_8_hours(asleep, awake):
    scene, (hour, minute) = Scene(), map(int, asleep.split(":"))
    scene.game.clock.now = 14 * DAY + (hour - 6) * HOUR + minute * 60
    clock = scene.do(Rest(scene.game.clock.token)).game.clock
    assert (clock.day, clock.time) == awake


@pytest.mark.parametrize("duration", ["0 turns", "-3 turns", "-1d4 hours", "2-2 days"])
def test_no_time_cannot_be_waited(duration):
    assert "no time at all" in Scene().refused(PassTime("start", duration)).message


def test_a_prepared_place_shows_players_only_what_is_read_aloud():
    scene = underground(pace="off")
    place = prepare_place(scene, traps="A pit")
    scene.do(SavePlace(place, aloud="Dust.", notes="Cursed ground", loot="50 gp")).do(StockPlace(place, "Orc", "2"))
    seen = msgspec.json.encode(turn(scene, MISSES, to=place).view(ANN).crawl).decode() + scene.read_by(ANN)
    assert "Dust." in seen
    assert not [secret for secret in ("A pit", "Cursed ground", "50 gp", "orc", "Orc") if secret in seen]
    scene.do(RousePlace(place), [3, 4]).do(LootPlace(place)).refused(LootPlace(place))
    assert [each.hp for each in scene.game.roster() if not each.is_character] == [3, 4]
    assert scene.game.stash.coins == {"gp": 50}
