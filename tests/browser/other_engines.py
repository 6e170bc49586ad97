"""Firefox and WebKit, through Selenium. Each driver is given by its path, so Selenium never goes to fetch one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.services import PATIENCE

# Where .ci/run puts geckodriver, which Debian lacks.
_PATH = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "geckodriver", "bin"))])
# geckodriver turns most of Firefox's own traffic off. With no proxy and no names looked up, the rest has no way out.
_QUIET_FIREFOX = {
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
_QUIET_WEBKIT = {"GIO_USE_PROXY_RESOLVER": "dummy", "GSETTINGS_BACKEND": "memory", "NO_AT_BRIDGE": "1"}
_WATCH_FOR_ERRORS = """
    window.complaints = [];
    addEventListener("error", (event) => complaints.push(event.message));
    addEventListener("unhandledrejection", (event) => complaints.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => complaints.push(event.violatedDirective));
"""
_COUNT_LINES = """
    const range = new Range();
    range.selectNodeContents(arguments[0]);
    return range.getClientRects().length;
"""


def _installed(*names):
    for name in names:
        if path := shutil.which(name, path=_PATH):
            return path
    pytest.skip(f"Not installed: {names[0]}.")


def _environment(home, **extra):
    """Apart from the desktop of whoever runs the tests, and from their proxy."""
    buses = dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), "disabled:")
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **buses, **extra}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_installed("geckodriver"), env=_environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield Window(driver)


@contextmanager
def _virtual_display():
    command = [_installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home):
    path = _installed("WebKitWebDriver")
    with _virtual_display() as display:
        environment = _environment(home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1", **_QUIET_WEBKIT)
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield Window(driver)


class Window:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script
        driver.set_window_size(1366, 850)

    def until(self, check, what):
        """An update may replace an element between finding it and using it, so errors are tried again too."""
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        return wait.until(lambda _: check(), f"Waited in vain for {what}.")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def sit_down(self, seat):
        self.driver.get(f"{seat.url}/s/{seat.token}/")
        self.run(_WATCH_FOR_ERRORS)
        self.connected()

    def connected(self):
        self.until(lambda: self.find("body[data-connected]"), "the socket")

    def lines_of(self, words, selector):
        """How many lines those words take up."""
        element = self.find(selector).find_element(By.XPATH, f".//*[text()='{words}']")
        return self.run(_COUNT_LINES, element)

    def sees(self, words, selector="#log"):
        self.until(lambda: words in self.find(selector).get_property("textContent"), f"{words!r} in {selector}")

    def press(self, selector):
        """A click is refused, and so tried again, while the shield against a second tap lies over the control."""
        self.until(lambda: self.find(selector).click() or True, selector)

    @property
    def complaints(self):
        return self.run("return complaints")
