import os
from functools import partial

import pytest

from tests.services import Postgres, Redis, cluster_environment, missing

# Slow folders go first, so that the workers finish together. Each is kept whole, so that a worker starts its browser
# and its shared servers once.
SLOW_FOLDERS = ("browser", "faults", "server")


def pytest_addoption(parser):
    parser.addoption("--dice-seed", default="0", help="Seeds the browser tests' dice. They should pass with any.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    order = {folder: place for place, folder in enumerate(SLOW_FOLDERS)}
    items.sort(key=lambda item: order.get(item.path.parent.name, len(order)))


def started(service):
    if reason := missing(service):
        pytest.skip(reason)
    return service


@pytest.fixture(scope="session")
def postgres():
    with started(Postgres()) as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with started(Redis()) as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def database_kind(request):
    return request.param


@pytest.fixture(scope="module")
def backend(request, database_kind):
    """Makes the environment for an empty server: SQLite alone, or PostgreSQL with Redis."""
    if database_kind == "sqlite":
        return dict
    return partial(cluster_environment, request.getfixturevalue("postgres"), request.getfixturevalue("redis"))


def pytest_sessionfinish(session):
    """In CI a skipped test is a failure: everything that it needs should have been installed."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("RUSHLIGHT_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and RUSHLIGHT_NO_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
