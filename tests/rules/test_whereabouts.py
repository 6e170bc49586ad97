"""The crawl, the searches, the map and the log agree on where the party is."""

from random import Random

import pytest

from rules.camp.rest import Rest
from rules.dice import Chance
from rules.engine import play
from rules.exploration.crawling import SetDepth, SetPace, TakeTurn, TurnTo
from rules.exploration.places import SavePlace
from rules.exploration.searching import AskSearch, ReleaseSearch
from rules.exploration.whereabouts import company, lead_cell, map_underfoot, room_at, standing_in
from rules.grid.areas import cells_of
from rules.maps.charts import NewMap, ShowMap
from rules.maps.forgetting import DropFeature, DropPlace
from rules.maps.importing import ImportMap
from rules.maps.painting import MarkCell, PaintRoom
from rules.maps.tokens import MoveToken, PlaceTokens
from rules.party.characters import Bench
from rules.refusal import Refusal
from tests.rules.crawl import MISSES, ONES, prepare_place, release, search, turn, underground
from tests.rules.dungeon import Dungeon, plan_of
from tests.rules.table import ANN, BEN, CAST, GM, PARTY_FIRST, PEOPLE

TWO_ROOMS = "AAAAS##########+BBBBB"


def hurrying(drawing=TWO_ROOMS):
    """At a pace that rolls no automatic search."""
    return Dungeon(underground().do(SetPace("reckless")), drawing, torch="")


def where(scene):
    return scene.view(ANN).crawl.place


def told(scene):
    return [each.text for each in scene.entries if each.audience.everyone]


def place_id(scene, name):
    return next(each.id for each in scene.game.places.values() if each.name == name)


def gather_at(dungeon, x):
    return dungeon.scene.do(PlaceTokens(map=dungeon.chart.id, at=dungeon.cell(x)))


@pytest.mark.rule("search-again")
def test_moving_on_leaves_a_searched_spot_behind():
    scene = underground()
    assert [search(scene, MISSES), search(scene, MISSES)] == [1, 1]
    assert told(turn(scene)) == ["A turn passes: the party moves carefully, 120 ft."]
    assert (where(scene), search(scene, MISSES)) == ("", 1)


@pytest.mark.rule("pace")
def test_a_turn_in_a_named_place_covers_no_ground():
    scene = turn(underground(pace="off"), named="Crypt")
    assert scene.view().next_step.hint == "10 minutes here"
    assert (told(turn(scene)), where(scene), scene.game.crawl.feet) == (["A turn passes in Crypt."], "Crypt", 120)
    assert told(turn(scene, leave=True))[1:] == ["The party leaves Crypt."]


def test_a_party_that_is_halted_or_waits_on_a_search_stays_at_its_spot():
    scene = underground(pace="off").do(AskSearch("traps"), MISSES)
    assert told(turn(scene)) == ["A turn passes at the spot reached at 08:00."]
    release(scene)
    assert where(turn(scene.do(SetPace("halted")))) == "The spot reached at 08:00"


@pytest.mark.rule("pace")
def test_going_somewhere_ends_a_halt():
    scene = turn(underground(pace="off").do(SetPace("halted")), named="Crypt")
    moved = "A turn passes: the party moves carefully, 120 ft."
    assert told(scene) == ["The pace is now careful.", moved, "The party comes to Crypt."]


@pytest.mark.parametrize("name", ["The Crypt", " crypt ", "the  CRYPT"])
def test_naming_a_prepared_place_goes_there(name):
    scene = underground(pace="off")
    crypt = prepare_place(scene, "The Crypt")
    assert (turn(scene, named=name).game.crawl.place, len(scene.game.places)) == (crypt, 1)


def test_giving_up_the_field_leaves_the_place():
    scene = turn(underground(pace="off"), named="Crypt").foe().start(PARTY_FIRST).end_fight(field_held=False)
    assert ("The party leaves Crypt." in told(scene), where(scene)) == (True, "")


def test_a_name_that_two_places_share_is_not_guessed_at():
    scene = underground().do(SavePlace(name="Cell")).do(SavePlace(name="Cell"))
    assert "Another place is also called Cell" in scene.read_by(GM)
    assert "2 places" in scene.refused(TakeTurn(scene.game.clock.token, named="cell", cautious=True)).message


def test_a_program_goes_to_the_first_of_namesakes_and_by_id_before_name():
    scene = underground(pace="off").do(SavePlace(name="Cell")).do(SavePlace(name="Cell"))
    first, second = scene.game.places
    assert turn(scene, named="cell").game.crawl.place == first
    assert "not both" in scene.refused(TakeTurn(scene.game.clock.token, second, "Crypt", cautious=True)).message
    assert (turn(scene, to=second, named="Crypt").game.crawl.place, len(scene.game.places)) == (second, 2)


@pytest.mark.rule("searching")
@pytest.mark.parametrize("go", [lambda game: SetDepth(0), lambda game: Rest(game.clock.token)])
def test_camp_and_sleep_call_off_a_waiting_search(go):
    scene = underground().do(AskSearch("traps"), MISSES, by=ANN)
    late = ReleaseSearch(scene.game.search.token)
    assert "The search is called off." in told(scene.do(go(scene.game)))
    scene.refused(late)


@pytest.mark.rule("searching")
def test_a_search_waits_until_the_last_one_walks_away():
    dungeon = hurrying()
    scene = dungeon.scene.do(AskSearch("traps"), MISSES)
    assert dungeon.walk(18, by=GM).scene.game.search
    assert "The search is called off." in told(gather_at(dungeon, 18))
    assert (scene.game.search, where(scene)) == (None, "Room B")


@pytest.mark.rule("searching")
@pytest.mark.parametrize("put_away_first", [False, True])
def test_another_map_leaves_the_old_ones_secrets_behind(put_away_first):
    scene = hurrying().scene
    if put_away_first:
        assert where(scene.do(ShowMap())) == "Room A"
    scene.do(NewMap("Level 2")).do(ShowMap(scene.game.atlas.prepared))
    assert (where(scene), scene.do(AskSearch("secret_doors"), ONES).game.search.finds) == ("", [])


@pytest.mark.rule("searching")
def test_someone_rooms_away_searches_only_where_they_are():
    scene = hurrying().walk(10, by=GM).scene
    assert (where(scene), [each.id for each in scene.view(ANN).crawl.elsewhere]) == ("Room A", ["fighter"])
    assert "Fighter is elsewhere" in scene.refused(AskSearch("traps"), by=ANN).message
    release(scene.do(AskSearch("traps"), MISSES[:3], by=BEN))
    assert "Too far away to help: Fighter" in scene.read_by(ANN)
    scene.do(TurnTo("fighter"), by=ANN).do(AskSearch("secret_doors"), [1], by=ANN)
    assert (scene.game.search.finds, scene.view(ANN).crawl.present) == ([], ["fighter"])
    assert where(scene.do(TurnTo("cleric"), by=BEN)) == "Room A"


@pytest.mark.rule("pace")
def test_only_those_nearby_search_in_passing():
    dungeon = hurrying("AAAA###########^##").walk(13, by=GM)
    dungeon.scene.do(SetPace("careful"))
    assert "missed: A pit" in dungeon.walk(14, dice=[6]).scene.read_by(GM)


@pytest.mark.rule("searching")
def test_a_secret_door_found_from_behind_does_not_name_the_room_beyond():
    dungeon = hurrying("#####ASAA").walk(0)
    scene = dungeon.scene
    assert "Found: A secret door." in told(dungeon.swing(6).scene)
    assert "Room A" not in scene.read_by(ANN)


def test_going_to_a_drawn_room_takes_the_tokens_there_and_claims_no_distance():
    dungeon = hurrying()
    scene = turn(dungeon.scene, named="room b")
    assert told(scene) == ["A turn passes: the party hurries on.", "The party comes to Room B."]
    assert [dungeon.where(key)[0] for key in CAST] == [16, 17, 18, 19]
    assert told(turn(scene, leave=True)) == ["A turn passes in Room B."]


def test_going_to_a_room_on_another_map_shows_that_map():
    scene = hurrying().scene.do(ImportMap("Level 2", plan_of("##CCCC")))
    below = scene.game.atlas.prepared
    assert [each.label for each in scene.view().crawl.destinations][1] == "On Level 2, which will be shown"
    turn(scene, named="Room C")
    assert (where(scene), {scene.game.atlas.shown, *(each.chart for each in scene.game.tokens.values())}) == (
        "Room C",
        {below},
    )


def test_a_map_shown_later_has_the_party_where_the_crawl_left_it():
    dungeon = hurrying()
    turn(dungeon.scene.do(ShowMap()), named="Room B").do(ShowMap(dungeon.chart.id))
    assert (where(dungeon.scene), dungeon.where("fighter")) == ("Room B", (16, 0))


def test_a_place_that_is_not_drawn_lasts_until_the_party_walks_off_but_outlasts_a_fight():
    dungeon = hurrying("#" * 60)
    scene = turn(dungeon.scene, named="The ledge")
    assert where(gather_at(dungeon, 10)) == "The ledge"
    scene.foe().start(PARTY_FIRST)
    assert where(gather_at(dungeon, 30).end_fight(hurried=True)) == "The ledge"
    assert (told(gather_at(dungeon, 55)), where(scene)) == (["The party leaves The ledge."], "")


def test_the_log_follows_the_party_out_of_a_room_and_back():
    dungeon = hurrying()
    assert told(gather_at(dungeon, 10)) == ["The party leaves Room A."]
    assert told(gather_at(dungeon, 1)) == ["The party is back in Room A."]
    assert told(turn(dungeon.scene)) == ["A turn passes in Room A."]


def test_camp_is_off_the_map_and_the_way_back_is_by_the_entrance():
    dungeon = hurrying()
    scene = dungeon.scene.do(MarkCell(cell=dungeon.cell(10), kind="entrance")).do(SetDepth(0))
    assert (scene.view(ANN).map, where(scene)) == (None, "")
    assert scene.do(AskSearch("secret_doors"), ONES).game.search.finds == []
    scene.do(SetDepth(1)).do(ShowMap(dungeon.chart.id))
    assert dungeon.where("thief") == (10, 0)


@pytest.mark.rule("searching")
def test_a_forgotten_places_secret_door_can_still_be_found():
    dungeon = hurrying()
    scene = gather_at(dungeon, 8)
    scene.do(DropPlace(place_id(scene, "Room A")))
    assert scene.entries[0].text == "Room A is forgotten. Still on the map: A secret door."
    assert "Remove those" in scene.refused(DropPlace(dungeon.chart.passages, cautious=True)).message
    hidden = scene.game.places[dungeon.chart.passages].features
    assert scene.do(DropPlace(dungeon.chart.passages)).game.places[dungeon.chart.passages].features == hidden
    search(gather_at(dungeon, 2), ONES, "secret_doors")
    assert f"door-{dungeon.west_of(4)}" in dungeon.pieces()
    assert scene.view(ANN).crawl.found == ["A secret door."]


@pytest.mark.parametrize(("found", "doors"), [(False, 1), (True, 2)])
def test_a_secret_door_that_is_removed_stays_what_players_took_it_for(found, doors):
    dungeon = hurrying()
    scene = dungeon.walk(1).walk(2).walk(3).scene
    if found:
        search(scene, ONES, "secret_doors")
    room, before = scene.view().crawl.here, dungeon.pieces()
    scene.do(DropFeature(room.id, room.features[0].id))
    assert [each.kind for each in dungeon.chart.doors.values()] == ["door"] * doors
    assert dungeon.pieces().keys() == before.keys()
    assert found or dungeon.pieces() == before


def _any_move(random, game):
    chart, one = random.choice(list(game.charts.values())), random.choice(list(CAST))
    cell, token = random.choice(list(cells_of(chart.floor))), game.clock.token
    place = random.choice(list(game.places))
    return random.choice(
        [
            *[MoveToken(one, cell)] * 4,
            PlaceTokens(map=chart.id, at=cell),
            ShowMap(random.choice(["", chart.id, chart.id])),
            TakeTurn(token),
            TakeTurn(token, to=place),
            TakeTurn(token, named=f"Nook {random.randint(1, 3)}"),
            TakeTurn(token, leave=True),
            TurnTo(one),
            AskSearch("secret_doors", overrule=True),
            ReleaseSearch(game.search.token if game.search else ""),
            SetDepth(random.randint(0, 2)),
            Bench([one], random.random() < 0.3),
            DropPlace(place),
            PaintRoom(map=chart.id, cells=[cell, cell + 1], name="Nook 1"),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_place_and_the_tokens_agree_after_anything(seed):
    game = hurrying().scene.do(ImportMap("Level 2", plan_of("CCCS####^##DD"))).game
    random, chance, on_a_map = Random(seed), Chance.seeded(seed), 0
    for _ in range(400):
        try:
            game = play(game, GM, _any_move(random, game), chance, PEOPLE).game
        except Refusal:
            continue
        place, searched, chart = game.crawl.place, game.search and game.search.place, map_underfoot(game)
        assert not place or place in game.places
        assert not searched or searched == place or standing_in(game, chart, searched)
        if chart:
            on_a_map += 1
            assert standing_in(game, chart, place) if place else not room_at(game, chart, lead_cell(game, chart))
            assert company(game)
    assert on_a_map > 50
