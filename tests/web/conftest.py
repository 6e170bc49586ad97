from functools import partial
from types import SimpleNamespace

import pytest

from tests.web.world import World
from vtt.screen import panels
from vtt.screen.jinja import template

_RENDERED = {}


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def w(monkeypatch):
    return World(monkeypatch)


@pytest.fixture
def panels_rendered_once(monkeypatch):
    """A panel's HTML follows from its template and context alone, and most commands leave most panels as they were."""

    def render(name, context, children):
        if (key := (name, repr(context), *children)) not in _RENDERED:
            _RENDERED[key] = template(name).render(context, children=children)
        return _RENDERED[key]

    monkeypatch.setattr(panels, "template", lambda name: SimpleNamespace(render=partial(render, name)))
