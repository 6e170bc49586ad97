import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.people import HOME_NETWORK, Party
from tests.servers import Server

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        pytest.skip("No browser: install Chromium, or name it in CHROMIUM, to run the browser tests.")
    arguments = [*_QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def party(browser, server):
    party = Party(browser, server.url)
    yield party
    party.leave()
    assert party.complaints == []
    assert "Traceback" not in server.errors, server.errors
