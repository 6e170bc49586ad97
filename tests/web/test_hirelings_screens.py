import re

import pytest

from tests.web.hireling_cases import household
from tests.web.roll_under_cases import ThreeD6World
from tests.web.world import World


@pytest.mark.parametrize("world", [World, ThreeD6World])
def test_loyalty_and_secret_days_are_drawn_for_the_gm_alone(monkeypatch, world):
    w = world(monkeypatch)
    household(w)
    for who in ("gm", "ann"):
        payroll, calendar = (
            w.client(who).get(f"/t/{w.seats[who].id}/drawer/{name}").content.decode()
            for name in ("hirelings", "calendar")
        )
        assert "Archer ×4" in payroll
        assert "Wages of Archer ×4" in calendar
        assert ("Loyalty" in payroll, "The cult" in calendar) == (who == "gm",) * 2


def drawn(w, who, name):
    return w.client(who).get(f"/t/{w.seats[who].id}/drawer/{name}").content.decode()


def test_the_calendar_lists_the_soonest_first_and_marks_each_repeat(monkeypatch):
    w = World(monkeypatch)
    household(w)
    month, due = drawn(w, "ann", "calendar").split("Falling due")
    assert due.index("Market day") < due.index("Carousing") < due.index("Wages of")
    assert re.findall(r'title="Market day">(\d+)', month) == ["2", "9", "16", "23", "30"]


def test_the_camp_says_what_the_days_will_cost(monkeypatch):
    w = World(monkeypatch)
    household(w)
    assert "2 gp in upkeep and 1 gp in wages a day, or 21 gp a week" in drawn(w, "gm", "camp")
