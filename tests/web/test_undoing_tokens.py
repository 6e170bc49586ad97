from tests.web.map_cases import MapWorld


def test_undo_puts_back_no_token_for_a_creature_that_has_since_left(monkeypatch):
    w = MapWorld(monkeypatch)
    goblin = w.id("Goblin 1")
    step = w.do("gm", "lift_token", creature=goblin).step
    w.do("gm", "dismiss", creatures=[goblin])
    w.do("gm", "undo", step=step)
    assert goblin not in w.game.tokens
