"""A round that is run asks once about a character who has no orders."""

import pytest

from rules.combat.movement import Move
from tests.rules.orders import HIT, MISS, give, pair, run, stops, told
from tests.rules.table import BEN, FOES_FIRST, PARTY_FIRST, attack

pytestmark = pytest.mark.rule("running-a-round")


def stopped_in_the_move_phase():
    s = pair(order="phases").give("cleric", "sling").give("cleric", "sling_bullet", 5).start()
    run(give(s, attack("fighter", "orc")), PARTY_FIRST)
    assert stops(s) == ["Cleric has no orders for the move phase."]
    return s


def test_the_base_game_s_later_phases_do_not_ask_again():
    s = run(stopped_in_the_move_phase(), [MISS, MISS])
    assert ("Cleric holds back." in told(s), s.game.fight.round, s.game.halt) == (True, 2, None)
    assert stops(run(give(s, attack("fighter", "orc")), PARTY_FIRST)) == ["Cleric has no orders for the move phase."]


def test_whoever_moves_at_the_stop_is_asked_for_the_rest():
    s = stopped_in_the_move_phase().do(Move("cleric"), by=BEN)
    assert stops(run(s)) == ["Cleric has no orders for the missiles phase."]


@pytest.mark.parametrize("how", ["skip_absent", "unattended"])
def test_the_absent_stay_skipped_after_another_stop(how):
    s = pair(zero_hp="dead").set("fighter", hp=1).start()
    assert stops(run(s, [*FOES_FIRST, HIT + 4, 4], **{how: True})) == ["Fighter's death waits for your word."]
    assert (stops(run(s)), s.game.fight.round) == ([], 2)
