import os
from functools import partial

import pytest

from tests.services import Postgres, Redis, cluster_environment, missing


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


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def backend(request):
    """Makes the environment for an empty server: SQLite alone, or PostgreSQL with Redis."""
    if request.param == "sqlite":
        return dict
    return partial(cluster_environment, request.getfixturevalue("postgres"), request.getfixturevalue("redis"))


def pytest_sessionfinish(session):
    """In CI a skipped test is a failure: everything that it needs should have been installed."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("RUSHLIGHT_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and RUSHLIGHT_NO_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
