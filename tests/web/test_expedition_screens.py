"""What the screens offer a party that is out in the wilds."""

import pytest


@pytest.fixture
def afield(w):
    """On the road, with no map and nobody else about."""
    w.do("gm", "dismiss", creatures=[key for key, each in w.game.creatures.items() if not each.is_character])
    w.do("gm", "set_depth", depth=0)
    w.do("gm", "set_options", options={"wilderness-encounters": "on", "pursuit": "on"})
    w.do("gm", "set_wilds", chance=0)
    w.do("gm", "set_calendar", months="Thaw 30, Seedtime 28", day=30)
    assert "Sleep until dawn" in w.get("gm", "drawer/camp").text
    w.do("gm", "travel", token=w.game.clock.token)
    return w


def test_camp_in_the_wilds_plays_the_day_with_its_encounters_and_by_the_calendar(afield):
    camp = afield.get("gm", "drawer/camp").text
    assert ("Camp until dawn" in camp, "Sleep until dawn" in camp, "Pass the days" in camp) == (True, False, False)
    assert "2 Seedtime, 06:00" in camp
    assert "30 Thaw: on the road." in afield.log("ann")


def test_the_open_road_offers_no_search_for_secret_doors(afield):
    assert "Secret doors" not in afield.get("ann").text
    afield.do("gm", "set_depth", depth=1)
    assert "Secret doors" in afield.get("ann").text


def test_in_a_chase_the_gms_button_runs_on(w):
    w.do("gm", "set_options", options={"pursuit": "on"})
    w.do("gm", "add_monsters", monster="griffon", count="1")
    w.fight()
    w.do("gm", "flee", token=w.game.fight.token)
    assert w.api("gm", "view").json()["view"]["next_step"]["command"]["command"] == "run_on"


def test_a_player_is_told_of_a_new_level_and_where_spells_come_from(afield):
    afield.do("gm", "award_xp", reason="The barrow", xp=50_000, earners=[afield.id("Mab")])
    afield.do("gm", "pay_xp")
    assert "is waiting at Camp." in afield.log("ann")[-1]
    assert "A level brings no new spell" in afield.get("gm", "drawer/camp").text
