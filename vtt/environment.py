"""Reading the environment's variables. A bad one gets one line, which never quotes a password."""

import os
import re
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def public_url() -> str:
    """Spelt as a browser spells an origin."""
    url = os.environ.get("RUSHLIGHT_PUBLIC_URL", "").strip().lower().removesuffix("/")
    if url and not _ORIGIN.fullmatch(url):
        raise ImproperlyConfigured("The public URL should look like https://table.example.org, with no path.")
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def postgres() -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return {}
    try:
        database = dict(dj_database_url.parse(url))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL should look like postgres://user:password@host:5432/name.")
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise ImproperlyConfigured("PostgreSQL needs its libpq library here. Install it, and put it on PATH.") from None
    return database


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL should look like redis://host:6379.")
    return url


def _one_of(name: str, default: str, other: str) -> str:
    choice = os.environ.get(name) or default
    if choice not in (default, other):
        raise ImproperlyConfigured(f"{name} should be {default} or {other}.")
    return choice


def player_sign_up() -> bool:
    """Only its host can open a public server to strangers."""
    return _one_of("RUSHLIGHT_PLAYER_SIGN_UP", "closed", "open") == "open"


def rate_factor() -> int:
    factor = os.environ.get("RUSHLIGHT_RATE_FACTOR") or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,8}", factor):
        raise ImproperlyConfigured("RUSHLIGHT_RATE_FACTOR should be a whole number, 1 or more.")
    return int(factor)


def backups_kept() -> int:
    kept = os.environ.get("RUSHLIGHT_BACKUPS_KEPT") or "7"
    if not re.fullmatch(r"[0-9]{1,4}", kept):
        raise ImproperlyConfigured("RUSHLIGHT_BACKUPS_KEPT should be a whole number, or 0 for no daily backups.")
    return int(kept)


def sends_notices() -> bool:
    return _one_of("RUSHLIGHT_NOTICES", "on", "off") == "on"


def notice_origins() -> list[str]:
    listed = os.environ.get("RUSHLIGHT_NOTICE_ORIGINS", "").lower().replace(",", " ").split()
    origins = [each.removesuffix("/") for each in listed]
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ImproperlyConfigured("RUSHLIGHT_NOTICE_ORIGINS should look like https://push.example.org, with no path.")
    return [each.removesuffix(":443" if each.startswith("https:") else ":80") for each in origins]
