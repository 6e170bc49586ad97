from functools import partial
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.template import engines
from jinja2 import FileSystemBytecodeCache
from webpush.vapid import VAPID

from tests.stand_in import StandIn
from tests.web.world import World
from vtt.screen import jinja, panels
from vtt.screen.jinja import template
from vtt.storage import campaigns
from vtt.uploads import seen_tiles

_RENDERED = {}
_PUSH_KEYS = VAPID.generate_keys()


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(pytestconfig):
    """Kept from run to run. Jinja notices a change to a template, but not one to its own options."""
    if cache := getattr(pytestconfig, "cache", None):
        options = sha256(Path(jinja.__file__).read_bytes()).hexdigest()[:12]
        engines["jinja2"].env.bytecode_cache = FileSystemBytecodeCache(str(cache.mkdir(f"templates-{options}")))


@pytest.fixture(autouse=True)
def _database(db):
    """Ids are seeded, so a campaign that an earlier test left in the cache could pass for this one's."""
    campaigns._kept.clear()
    seen_tiles._kept.clear()


@pytest.fixture(autouse=True)
def _one_push_key(monkeypatch):
    """Two worlds that are compared stand for one server, though each is rolled back with the key that it made."""
    monkeypatch.setattr(VAPID, "generate_keys", lambda: _PUSH_KEYS)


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


@pytest.fixture
def service(settings):
    """A stand-in for Discord or a push service, which the host has listed."""
    with StandIn() as stand_in:
        settings.NOTICE_ORIGINS = [*settings.NOTICE_ORIGINS, stand_in.origin]
        yield stand_in
