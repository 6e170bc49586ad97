"""A push as the services take it: delivered by RFC 8030, encrypted by RFC 8291 and signed by RFC 8292.

The libraries are imported when they are first needed, as they would slow the start of every process.
"""

import base64
import hashlib
import threading
import time
from urllib.parse import urlsplit

import msgspec
from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from vtt.models import Destination, PushKey
from vtt.storage.push_devices import Device

# Every service takes a body of 4,096 bytes, of which the encryption uses 103.
LARGEST_PAYLOAD = 3993
# A token may last a day at most, and Apple wants no new one within an hour of the last.
TOKEN_SECONDS = 12 * 60 * 60
_TOKEN_REUSED_SECONDS = 6 * 60 * 60
_tokens: LRUCache[tuple[str, str, str], tuple[int, str]] = LRUCache(64)
_tokens_lock = threading.Lock()


class Payload(Struct):
    """What static/js/worker/push.js shows."""

    title: str
    body: str
    url: str
    # A notice takes the place of the last with its tag, on the device and in the service's queue.
    tag: str


def server_key() -> PushKey:
    """Browsers subscribe to one key, so it is made once, and kept where every process and backup has it."""
    if found := PushKey.objects.first():
        return found
    from webpush.vapid import VAPID

    private, public, _ = VAPID.generate_keys()
    return PushKey.objects.get_or_create(id=1, defaults={"private": private.decode(), "public": public.decode()})[0]


def for_browsers(key: PushKey) -> str:
    from webpush.vapid import VAPID

    return VAPID.get_application_server_key(VAPID(b"", key.public.encode()).public_key)


def are_usable(p256dh: str, auth: str) -> bool:
    """Whether a subscription's keys are a point on the curve and a secret of 16 bytes."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (base64.b64decode(each + "=" * (-len(each) % 4), "-_", True) for each in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def request_for(to: Destination, payload: Payload, seconds: int, *, urgent: bool) -> tuple[dict[str, str], bytes]:
    """The headers and the body. The service keeps it for `seconds` while the device is off."""
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    key, device, address = server_key(), Device.read(to.options), urlsplit(to.address)
    subscription = {"endpoint": to.address, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    # Only its encryption is used. Its token is new each time, names no port, and needs an email address.
    sender = WebPush(key.private.encode(), key.public.encode(), subscriber="unused")
    body = sender.get(_fitted(payload), WebPushSubscription.model_validate(subscription)).encrypted
    token = _token(key.private, f"{address.scheme}://{address.netloc}", f"https://{device.site}")
    headers = {
        "Authorization": f"vapid t={token}, k={for_browsers(key)}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        # Apple refuses a TTL of 0.
        "TTL": str(max(1, seconds)),
        "Urgency": "high" if urgent else "normal",
        # The service can read this. It may be 32 characters of Base64, and Apple does decode it.
        "Topic": hashlib.sha256(f"{to.id} {payload.tag}".encode()).hexdigest()[:32],
    }
    return headers, body


def _fitted(payload: Payload) -> bytes:
    while len(data := msgspec.json.encode(payload)) > LARGEST_PAYLOAD:
        payload = replace(payload, body=payload.body[: len(payload.body) * 3 // 4] + "…")
    return data


def _token(private_key: str, service: str, contact: str) -> str:
    """A kept one is judged by its own age, since the clock may have been set back."""
    import jwt

    key, now = (private_key, service, contact), int(time.time())
    with _tokens_lock:
        made, token = _tokens.get(key, (0, ""))
        if not 0 <= now - made < _TOKEN_REUSED_SECONDS:
            token = jwt.encode({"aud": service, "sub": contact, "exp": now + TOKEN_SECONDS}, private_key, "ES256")
            _tokens[key] = now, token
    return token
