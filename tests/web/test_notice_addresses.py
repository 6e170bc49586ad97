"""The guard's answers. Nothing here sends anything."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from rules.refusal import Refusal
from vtt import environment
from vtt.notify.guard import DISCORD, PUSH, checked

HOOK = "/api/webhooks/123/to-k_en"


@pytest.mark.parametrize(
    ("services", "address"),
    [
        (DISCORD, f"https://discord.com{HOOK}"),
        (DISCORD, f"https://discordapp.com{HOOK}?thread_id=5"),
        (DISCORD, "https://canary.discord.com/api/v10/webhooks/123/token"),
        (PUSH, "https://fcm.googleapis.com/fcm/send/a:b"),
        (PUSH, "https://updates.push.services.mozilla.com/wpush/v2/a"),
        (PUSH, "https://wns2-par02p.notify.windows.com/w/?token=a%2bb"),
        (PUSH, "https://web.push.apple.com/a"),
    ],
)
def test_the_known_services_are_allowed_as_they_were_given(services, address):
    assert str(checked(address, services)) == address


@pytest.mark.parametrize(
    "address",
    [
        "",
        "discord.com" + HOOK,
        f"http://discord.com{HOOK}",
        f"https://discord.com:8443{HOOK}",
        f"https://discord.com.example.invalid{HOOK}",
        f"https://notdiscord.com{HOOK}",
        f"https://discord.com@example.invalid{HOOK}",
        f"https://name:word@discord.com{HOOK}",
        f"https://example.invalid\\@discord.com{HOOK}",
        f"https://example.invalid#@discord.com{HOOK}",
        f"https://example.invalid/discord.com{HOOK}",
        f"https://dіscord.com{HOOK}",
        f"https://xn--{HOOK}",
        f"https://discord.com{HOOK}\r\nHost: example.invalid",
        f"https://discord.com{HOOK}/../../../users",
        f"https://discord.com{HOOK}%2f..%2f..",
        f"https://discord.com{HOOK}/slack",
        f"https://discord.com{HOOK}?{'a' * 2000}",
        "https://discord.com/channels/1/2",
        "https://fcm.googleapis.com.example.invalid/a",
        "https://storage.googleapis.com/a",
        "https://notpush.apple.com/a",
        f"https://127.0.0.1{HOOK}",
        f"https://[::1]{HOOK}",
        f"https://[{HOOK}",
        f"https://localhost{HOOK}",
        f"https://192.0.2.1{HOOK}",
        "file:///etc/hostname",
    ],
)
@pytest.mark.parametrize("services", [DISCORD, PUSH])
def test_anything_else_is_refused_without_being_quoted(services, address):
    with pytest.raises(Refusal) as refused:
        checked(address, services)
    assert refused.value.message == services.refusal


def test_each_channel_has_only_its_own_services():
    for address, services in ((f"https://discord.com{HOOK}", PUSH), (f"https://fcm.googleapis.com{HOOK}", DISCORD)):
        with pytest.raises(Refusal):
            checked(address, services)


def test_the_host_lists_whole_origins(settings, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_NOTICE_ORIGINS", "https://Push.example.invalid:443/, http://relay.invalid:81")
    settings.NOTICE_ORIGINS = environment.notice_origins()
    assert checked("https://push.example.invalid/a", PUSH).path == "/a"
    assert checked("http://relay.invalid:81/a", DISCORD).port == 81
    for near in ("http://push.example.invalid/a", "http://relay.invalid:811/a", "https://a.push.example.invalid/"):
        with pytest.raises(Refusal):
            checked(near, PUSH)


def test_a_listed_address_with_a_path_stops_the_server_starting(monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_NOTICE_ORIGINS", "https://push.example.invalid/only/here")
    with pytest.raises(ImproperlyConfigured, match="no path"):
        environment.notice_origins()


def test_the_host_can_turn_notices_off(settings):
    settings.SENDS_NOTICES = False
    with pytest.raises(Refusal, match="turned notices off"):
        checked(f"https://discord.com{HOOK}", DISCORD)
