"""Finds and starts the Chromium that the tests and the benchmark drive."""

import os
import shutil

from tests.browser.people import HOME_NETWORK

# The headless shell is Chromium without its own windows, each of which costs more than one of our pages.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


def path():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    arguments = [*_QUIET, "--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"]
    return playwright.chromium.launch(executable_path=path(), args=arguments)
