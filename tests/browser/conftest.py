import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.dice import Dice
from tests.browser.people import HOME_NETWORK, Party
from tests.servers import Server
from tests.services import free_port

# The headless shell is Chromium without its own windows, each of which costs more than one of our pages.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings"}


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        pytest.skip("No browser: install Chromium, or name it in CHROMIUM, to run the browser tests.")
    arguments = [*_QUIET, "--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), env=_SETTINGS) as running:
        yield running


@pytest.fixture
def dice(server, pytestconfig):
    return Dice(server.data, pytestconfig.option.dice_seed)


@pytest.fixture
def own_server(tmp_path, pytestconfig):
    """An empty server that a test may restart, not yet started, and its dice."""
    return Server(tmp_path, port=free_port(), env=_SETTINGS), Dice(tmp_path, pytestconfig.option.dice_seed)


@pytest.fixture
def party(browser, server, dice):
    party = Party(browser, server.url)
    yield party
    party.leave()
    assert party.complaints == []
    assert "Traceback" not in server.errors, server.errors
