"""The Notices screen and the service worker. The browser's own push service is replaced, and never reached."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import Party
from tests.push_browser import PushBrowser
from tests.stand_in import StandIn

# The headless shell has no way to grant the permission, or to show a notice.
_SUBSCRIBES = """(given) => {
  const bytes = (key) => [...atob(key.replaceAll("-", "+").replaceAll("_", "/"))].map((each) => each.charCodeAt());
  const made = (key) => ({ toJSON: () => given, options: { applicationServerKey: bytes(key) } });
  const found = async () => (localStorage.pushKey ? made(localStorage.pushKey) : null);
  PushManager.prototype.getSubscription = found;
  PushManager.prototype.subscribe = (options) => found((localStorage.pushKey = options.applicationServerKey));
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (localStorage.permission ??= "granted");
}"""
_SHOWS = """() => {
  self.shown = new Promise((resolve) => (self.registration.showNotification = async (...notice) => resolve(notice)));
}"""
_SENDS = """async ([name, fields]) => {
  let done;
  self.dispatchEvent(Object.assign(new Event(name), fields, { waitUntil: (promise) => (done = promise) }));
  await done;
}"""
_TAPS = """async (url) => {
  const did = [];
  WindowClient.prototype.focus = async () => did.push("focus");
  self.clients.openWindow = async (address) => did.push(new URL(address).pathname);
  let done;
  const notification = { close() {}, data: { url } };
  self.dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil: (it) => (done = it) }));
  await done;
  return did;
}"""
_HIDES = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.fixture
def service():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def party(browser, own_server, service):
    server, _ = own_server
    server.env |= service.env
    with server:
        party = Party(browser, server.url)
        yield party
        party.leave()
        assert (party.complaints, "Traceback" in server.errors) == ([], False)


def shown_by_the_worker(page, worker, payload):
    worker.evaluate(_SHOWS)
    tools, registered = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registered.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    while not registered:
        page.evaluate("new Promise(requestAnimationFrame)")
    scope, number = registered[0]["scopeURL"], registered[0]["registrationId"]
    tools.send("ServiceWorker.deliverPushMessage", {"origin": scope, "registrationId": number, "data": payload})
    return worker.evaluate("self.shown")


def test_a_player_turns_notices_on_and_is_told_of_a_whisper(party, service):
    gm, ann, first = party.gm(), party.player("Ann"), PushBrowser(service)
    ann.page.evaluate(_SUBSCRIBES, first.subscription)
    ann.open("notices")
    ann.press("Turn on notices")
    expect(ann.drawer.get_by_text("Notices are on.")).to_be_visible()
    with ann.page.expect_response("**/drawer/notices"):
        ann.drawer.get_by_label("Someone posts").uncheck()
    assert 'value="post">' in ann.page.evaluate("async () => (await fetch('drawer/notices')).text()")

    ann.page.evaluate(_HIDES)
    gm.seat.do("say", text="/w Ann The ring is warm")
    service.wait_for(1)
    [worker] = ann.page.context.service_workers
    title, options = shown_by_the_worker(ann.page, worker, json.dumps(first.notices[0]))
    assert (title, options["body"].partition(" whispers: ")[2]) == ("The Barrow", "The ring is warm")
    assert shown_by_the_worker(ann.page, worker, "not JSON")[0] == "Rushlight"
    assert worker.evaluate(_TAPS, options["data"]["url"]) == ["focus"]
    assert worker.evaluate(_TAPS, "/t/another/") == ["/t/another/"]

    second = PushBrowser(service, "/push/2")
    worker.evaluate("given => { PushManager.prototype.subscribe = async () => given }", second.subscription)
    worker.evaluate(_SENDS, ["pushsubscriptionchange", {}])
    ann.press("Send a test")
    service.wait_for(2)
    assert second.bodies == ["This is a test. Notices work on this device."]
    ann.press("Turn off")
    expect(ann.drawer.get_by_role("button", name="Turn on notices")).to_be_visible()


def test_the_screen_says_why_notices_cannot_work(party, service):
    gm, ann = party.gm(), party.player("Ann", phone=True)
    ann.open("notices")
    expect(ann.drawer.get_by_text("only over HTTPS")).to_be_visible()

    gm.page.evaluate(_SUBSCRIBES, PushBrowser(service).subscription)
    gm.open("notices")
    gm.page.evaluate("Notification.requestPermission = async () => (localStorage.permission = 'denied'); 0")
    gm.press("Turn on notices")
    expect(gm.drawer.get_by_text("are blocked")).to_be_visible()

    gm.open("table")
    gm.page.evaluate(
        "delete window.PushManager; navigator.standalone = false;"
        "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 }); 0"
    )
    gm.open("notices")
    expect(gm.drawer.get_by_text("Home Screen")).to_be_visible()
    expect(gm.drawer.get_by_role("button", name="Turn on notices")).to_be_hidden()
