import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.dice import Dice
from tests.browser.people import Party
from tests.servers import Server
from tests.services import free_port

_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings"}


@pytest.fixture(scope="package")
def browser():
    if not chromium.path():
        pytest.skip("No browser: install Chromium, or name it in CHROMIUM, to run the browser tests.")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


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
