import pytest

from tests.web.roll_under_cases import ThreeD6World


@pytest.mark.rule("coma")
@pytest.mark.parametrize("helped", [True, False])
def test_the_end_card_says_when_nobody_can_give_care(monkeypatch, helped):
    w = ThreeD6World(monkeypatch)
    w.do("gm", "start_fight")
    party = [each.id for each in w.game.party()]
    for each in party:
        w.do("gm", "change_hp", creature=each, change="=0")
    card = w.get("gm", "drawer/end").text
    assert ("ending the fight kills Brann" in card, "first_aid[]" in card) == (True, False)
    w.do("gm", "end_fight", token=w.game.fight.token, outside_help=helped)
    assert {w.game.creatures[each].is_dead for each in party} == {not helped}
