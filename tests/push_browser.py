"""The other end of a push: a browser's keys, and the checks that its service makes. It shares no code with ours."""

import hmac
import json
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derived(salt, secret, purpose):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), purpose + b"\x01", "sha256")


def claims_of(request, server_key):
    """RFC 8292. It raises unless the token was signed with the key that the browser subscribed to."""
    scheme, _, rest = request.headers["authorization"].partition(" ")
    given = dict(each.strip().split("=") for each in rest.split(","))
    assert (scheme, given["k"]) == ("vapid", server_key)
    signed, _, signature = given["t"].rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    _point(decoded(server_key)).verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
    header, claims = (json.loads(decoded(each)) for each in signed.split("."))
    assert header["alg"] == "ES256"
    return claims


class PushBrowser:
    def __init__(self, service, path="/push/1"):
        self.service, self.path = service, path
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": service.origin + path, "expirationTime": None, "keys": keys}

    @property
    def requests(self):
        return [each for each in self.service.received if each.path == self.path]

    @property
    def notices(self):
        return [json.loads(self.decrypted(each)) for each in self.requests]

    @property
    def bodies(self):
        return [each["body"] for each in self.notices]

    def decrypted(self, request):
        """RFC 8291: one record, after a salt, a record size and the sender's key."""
        body = request.body
        assert request.headers["content-encoding"] == "aes128gcm"
        assert len(body) <= 4096
        salt, size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21 : 21 + body[20]], body[86:]
        assert len(record) < size
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derived(self._auth, shared, b"WebPush: info\0" + self._public + sender)
        key = _derived(salt, secret, b"Content-Encoding: aes128gcm\0")[:16]
        plain = AESGCM(key).decrypt(_derived(salt, secret, b"Content-Encoding: nonce\0")[:12], record, None)
        assert plain.endswith(b"\x02")
        return plain[:-1]
