"""Every stored field is declared public or secret, and no secret one changes what a player is given."""

import pytest

from tests.web.furnished import FURNISHED
from tests.web.secrecy import compare, fields
from tests.web.secrecy.markers import DECLARED, Marker, Secret, label, stored_fields
from tests.web.snapshots import rolled_back


def require_declared(stored):
    undeclared = sorted(label(*each) for each in stored - set(DECLARED))
    assert not undeclared, f"Add {', '.join(undeclared)} to a `public` or a `secret` line in {fields.__file__}."


def test_every_stored_field_is_declared_public_or_secret():
    require_declared(stored_fields())


def test_every_declared_field_is_stored():
    gone = sorted(label(*each) for each in set(DECLARED) - stored_fields())
    assert not gone, f"Take {', '.join(gone)} out of {fields.__file__}."


def test_every_secret_field_is_marked_in_some_world(monkeypatch):
    unmarked = {field for field, how in DECLARED.items() if isinstance(how, Secret)}
    for world in FURNISHED:
        with rolled_back():
            unmarked -= Marker(world(monkeypatch)).mark_all()
    names = sorted(label(*each) for each in unmarked)
    assert not names, f"No world holds {', '.join(names)} as a secret. Add one in tests/web/furnished.py."


@pytest.mark.parametrize("world", FURNISHED)
def test_no_secret_field_changes_what_a_player_is_given(monkeypatch, world):
    compare.with_markers(monkeypatch, world)
