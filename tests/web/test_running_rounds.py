"""A round that is run is one step, whose attacks can be undone and retargeted one at a time."""

import pytest
from msgspec.structs import replace

from tests.web import screens
from tests.web.addresses import Addresses
from tests.web.order_cases import attack
from tests.web.snapshots import rolled_back
from tests.web.test_undoing_lines import agree, line, lines
from tests.web.world import World, frozen_clock

pytestmark = pytest.mark.rule("running-a-round")


def run(w):
    return w.do("gm", "run_round", token=w.game.fight.token, skip_absent=True)


def blows(w):
    live = (each for each in lines(w) if not each.get("undone"))
    return [each for each in live if each["kind"] in ("hit", "miss")]


def blow_of(w, name):
    return next(each for each in blows(w) if each["text"].startswith(name))


def without_its_token(game):
    """Undo renews it on purpose."""
    return replace(game, fight=replace(game.fight, token=""))


def story(w, but):
    return [(each["text"], each.get("working")) for each in blows(w) if not each["text"].startswith(but)]


@pytest.fixture
def ordered(w):
    for name in ("Brann", "Cleo", "Mab"):
        w.do("gm", "edit_character", creature=w.id(name), max_hp=90)
        w.hp(name, "+80")
    w.do("gm", "start_fight")
    w.do("ann", "give_orders", creature=w.id("Brann"), orders=[attack(w)])
    w.do("bob", "set_standing_orders", creature=w.id("Mab"), action="attack")
    return without_its_token(w.game)


def test_it_is_undone_as_one_step_and_the_orders_come_back(w, ordered):
    w.do("gm", "undo", step=run(w).step)
    assert (without_its_token(w.game), blows(w)) == (ordered, [])


def test_one_attack_is_undone_and_the_rest_of_the_round_stands(w, ordered):
    run(w)
    fight, others = w.game.fight, story(w, but="Goblin 1")
    w.do("gm", "undo", entry=blow_of(w, "Goblin 1")["id"])
    assert (story(w, but="nobody"), w.game.fight, w.creature("Brann").hp) == (others, fight, 90)
    w.do("gm", "undo", entry=blow_of(w, "Goblin 2")["id"])
    assert [each["text"].split()[0] for each in blows(w)] == ["Brann", "Mab"]


def test_one_attack_is_retargeted_with_its_own_dice(w, ordered):
    run(w)
    was, others = blow_of(w, "Brann"), story(w, but="Brann")
    w.do("gm", "retarget", entry=was["id"], target=w.id("Goblin 2"))
    now = blow_of(w, "Brann")
    assert (now["text"], now["working"]) == (was["text"].replace("Goblin 1", "Goblin 2"), was["working"])
    assert story(w, but="Brann") == others


def test_a_target_that_cannot_be_struck_is_refused(w, ordered):
    run(w)
    game, blow = w.game, blows(w)[0]["id"]
    assert (w.send("gm", "retarget", entry=blow, target="nobody").ok, w.game) == (False, game)


def test_orders_for_the_next_round_outlast_a_correction(w, ordered):
    run(w)
    w.do("ann", "give_orders", creature=w.id("Brann"), orders=[attack(w, whom="Goblin 2")])
    w.do("gm", "undo", entry=blow_of(w, "Goblin 1")["id"])
    assert w.game.orders[w.id("Brann")].round == 2


def test_another_line_says_that_it_goes_only_with_the_whole_round(w, ordered):
    run(w)
    refused = w.send("gm", "undo", entry=line(w, "Initiative"))
    assert "“Run round 1”, which can only be undone as a whole" in refused.error
    agree(w, refused)
    assert without_its_token(w.game) == ordered


def test_undoing_what_came_before_asks_first(w, ordered):
    step = w.hp("Goblin 1", "-1").step
    run(w)
    assert "“Run round 1”" in w.send("gm", "undo", step=step).error


def test_a_player_cannot_tell_what_another_has_ordered(monkeypatch):
    seen = []
    for plan in ({"command": "act", "what": "rob Brann"}, {"command": "move", "gait": "withdraw"}):
        with rolled_back(), frozen_clock():
            w = World(monkeypatch)
            w.do("gm", "start_fight")
            mab, second = w.id("Mab"), w.id("Goblin 2") * (plan["command"] == "act")
            w.do("bob", "give_orders", creature=mab, orders=[plan | {"creature": mab}], second_target=second)
            seen.append({"frames": w.frames["ann"]} | screens.by_http(w, "ann", Addresses(w, brief=True).at_a_seat()))
    assert seen[0] == seen[1]
