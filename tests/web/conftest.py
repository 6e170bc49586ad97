import pytest

from tests.web.world import World


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def w(monkeypatch):
    return World(monkeypatch)
