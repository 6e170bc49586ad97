"""What the Notices screen and the service worker send."""

from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Annotated
from zoneinfo import available_timezones

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event
from msgspec import Meta, Struct

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts import access
from vtt.accounts.browser_id import browser_id, name_browser
from vtt.actions import push_devices as devices
from vtt.live.publishing import announce
from vtt.models import Destination
from vtt.notify import guard
from vtt.notify.push import protocol
from vtt.screen.frames import Updates
from vtt.storage import push_devices
from vtt.storage.push_devices import KINDS, Device
from vtt.views.seats import state_and_person

_Short = Annotated[str, Meta(max_length=100, pattern=r"^[ -~]*\Z")]
_zones = cache(available_timezones)


class _Keys(Struct):
    p256dh: _Short
    auth: _Short


class _Subscription(Struct):
    """As a browser writes it, and what the screen adds."""

    endpoint: str
    keys: _Keys
    name: _Short = "A browser"
    zone: _Short = "UTC"


class _Choices(forms.Form):
    kinds = forms.MultipleChoiceField(choices=list(KINDS.items()), required=False)
    quiet = forms.BooleanField(required=False)
    quiet_from = forms.TimeField(input_formats=["%H:%M"])
    quiet_until = forms.TimeField(input_formats=["%H:%M"])
    zone = forms.CharField(required=False)


def _subscription(request: HttpRequest) -> _Subscription:
    try:
        found = msgspec.json.decode(request.body, type=_Subscription)
    except (msgspec.MsgspecError, UnicodeError):
        raise Refusal("That is not a push subscription.") from None
    found.endpoint = str(guard.checked(found.endpoint, guard.PUSH))
    if not protocol.are_usable(found.keys.p256dh, found.keys.auth):
        raise Refusal("This browser gave keys that cannot be used.")
    return found


def _renew(browser: str, subscription: _Subscription) -> None:
    _announce(devices.renew(browser, subscription.endpoint, subscription.keys.p256dh, subscription.keys.auth))


def _announce(updates: Iterable[Updates]) -> None:
    for each in updates:
        announce(each)


def _device(request: HttpRequest, seat_id: str) -> Destination:
    seat = access.credential_or_404(request, seat_id).seat
    throttle.DEVICE_CHANGES.spend(seat)
    return get_object_or_404(push_devices.of_seat(seat), id=request.POST.get("device", "").replace("\0", ""))


def _redraw() -> HttpResponse:
    return trigger_client_event(HttpResponse(), "stale")


@csrf_exempt
@require_POST
def key(request: HttpRequest) -> HttpResponse:
    """It is no secret. This is a POST because the first request makes it."""
    return JsonResponse({"key": protocol.for_browsers(protocol.server_key())})


@require_POST
def subscribe(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential = access.credential_or_404(request, seat_id)
    throttle.DEVICE_CHANGES.spend(credential.seat)
    try:
        given = _subscription(request)
        device = Device(
            p256dh=given.keys.p256dh,
            auth=given.keys.auth,
            browser=name_browser(request),
            name=given.name,
            site=split_domain_port(request.get_host())[0],
            zone=given.zone if given.zone in _zones() else "UTC",
        )
        _renew(device.browser, given)
        announce(devices.subscribe(credential, given.endpoint, device))
    except Refusal as refusal:
        return JsonResponse({"ok": False, "error": refusal.message}, status=409)
    return JsonResponse({"ok": True})


@csrf_exempt
@require_POST
def renew(request: HttpRequest) -> HttpResponse:
    # No other site can send this type without asking first, so it stands in for the token that a worker lacks.
    if request.content_type == "application/json" and (browser := browser_id(request)):
        throttle.DEVICE_CHANGES.spend(browser)
        _renew(browser, _subscription(request))
    return HttpResponse(status=204)


@require_POST
def choose(request: HttpRequest, seat_id: str) -> HttpResponse:
    destination, form = _device(request, seat_id), _Choices(request.POST)
    if not form.is_valid():
        raise Refusal("That was not saved. Quiet hours need two times of day, such as 22:00 and 08:00.")
    chosen = form.cleaned_data
    if chosen["quiet"] and chosen["quiet_from"] == chosen["quiet_until"]:
        raise Refusal("That was not saved. Quiet hours must end at another time than they begin.")
    if chosen["zone"] not in _zones():
        del chosen["zone"]
    offered = push_devices.kinds_for(gm=state_and_person(access.credential_or_404(request, seat_id))[1].gm)
    ticked = chosen.pop("kinds")
    devices.choose(destination, muted=tuple(each for each in offered if each not in ticked), **chosen)
    return _redraw()


@require_POST
def send_a_test(request: HttpRequest, seat_id: str) -> HttpResponse:
    destination = _device(request, seat_id)
    throttle.TEST_NOTICES.spend(seat_id)
    devices.send_a_test(destination)
    return _redraw()


@require_POST
def remove(request: HttpRequest, seat_id: str) -> HttpResponse:
    _announce(devices.remove([_device(request, seat_id)]))
    return _redraw()


def ending_notices(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a view that signs someone in or out. The browser gets no more notices for the seats that it loses."""

    @wraps(view)
    def ending(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        browser, response = browser_id(request), view(request, **arguments)
        if browser and request.method == "POST":
            theirs = push_devices.of_browser(browser)
            _announce(devices.remove(theirs.exclude(seat__in=access.seats_held(request))))
            if theirs.exists():
                name_browser(request, browser)
        return response

    return ending


def end_notices_elsewhere(request: HttpRequest) -> None:
    """A new password signs the account's other browsers out."""
    here = push_devices.of_browser(browser_id(request))
    _announce(devices.remove(push_devices.of_account(request.user.pk).exclude(id__in=here)))


seat_patterns = [
    path("notices/subscribe", subscribe, name="push_subscribe"),
    path("notices/choose", choose, name="push_choose"),
    path("notices/test", send_a_test, name="push_test"),
    path("notices/remove", remove, name="push_remove"),
]
urlpatterns = [path("push/key", key, name="push_key"), path("push/renew", renew, name="push_renew")]
