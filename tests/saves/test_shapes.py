"""What the comparison of stored shapes lets by, and what it stops."""

from typing import Literal

import pytest
from msgspec import defstruct

from tests.saves.schema import described
from tests.saves.shapes import breaks, shape

FIELDS = {"hp": (int,), "state": (Literal["up", "down"], "up"), "bonus": (int, 0)}


def made_up(root="Game", name="Creature", more=(), **changes):
    fields = [(field, *rest) for field, rest in (FIELDS | changes).items() if rest]
    creature = defstruct(name, fields, kw_only=True)
    return shape(described({"Game": defstruct(root, [("creatures", dict[str, creature], {}), *more])}))


def test_renaming_a_class_changes_nothing():
    assert ("Game.creatures.*.hp", "type integer") in made_up()
    assert made_up(root="World", name="Being") == made_up()


@pytest.mark.parametrize(
    "change",
    [
        {"luck": (int, 0)},
        {"hp": (int | None, None)},
        {"state": (Literal["up", "down", "out"], "up")},
        {"state": (str, "up")},
        {"more": [("ships", dict[str, defstruct("Ship", [("hull", int)])], {})]},
    ],
    ids=["defaulted field", "wider type", "new choice", "any text", "new kind of thing"],
)
def test_growth_is_a_new_shape_that_needs_no_upgrade(change):
    assert made_up(**change) != made_up()
    assert breaks(made_up(), made_up(**change)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"bonus": None},
        {"bonus": (int, 1)},
        {"bonus": (int,)},
        {"hp": (str,)},
        {"luck": (int,)},
        {"state": (Literal["up", "out"], "up")},
    ],
    ids=["field gone", "other default", "default gone", "other type", "required field", "choice gone"],
)
def test_any_other_change_needs_an_upgrade(change):
    path = f"Game.creatures.*.{next(iter(change))}"
    assert {each[0] for each in breaks(made_up(), made_up(**change))} == {path}
    assert breaks(made_up(), made_up(**change), upgraded=[path]) == []
