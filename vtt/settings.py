"""Settings, from the environment. docs/hosting.md lists the variables."""

import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.http.request import split_domain_port
from platformdirs import user_data_path

from vtt import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = Path(os.environ.get("RUSHLIGHT_DATA") or user_data_path("rushlight", appauthor=False)).expanduser().resolve()

# Made up here if there is none yet; `serve` keeps it.
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = os.environ.get("RUSHLIGHT_SECRET_KEY") or (
    SECRET_KEY_FILE.read_text().strip() if os.access(SECRET_KEY_FILE, os.R_OK) else secrets.token_urlsafe(50)
)

DEBUG = False
HOST = os.environ.get("RUSHLIGHT_HOST") or "127.0.0.1"
# A home network reaches the server by whatever name its router gives it.
ALLOWED_HOSTS = ["*"]
# `vtt.server.proxy` makes every request one for this address, whatever a proxy did to its headers.
if PUBLIC_URL := environment.public_url():
    ALLOWED_HOSTS = [split_domain_port(PUBLIC_URL.partition("://")[2])[0]]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # HSTS for subdomains, and its preloading, would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "vtt",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "vtt.middleware.guard_pages",
    "vtt.middleware.refuse_nul",
    "vtt.middleware.Sessions",
    "vtt.middleware.renew_sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "vtt.middleware.say_gone",
    "vtt.middleware.SayRefusals",
]
ROOT_URLCONF = "vtt.urls"
ASGI_APPLICATION = "vtt.asgi.application"

# Jinja renders a fragment several times faster than Django's own engine, and every click renders some.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "vtt.screen.jinja.environment"},
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "rushlight.sqlite3",
        "OPTIONS": {
            # Taking the write lock up front lets writers queue, where an upgrade would fail at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
if _postgres := environment.postgres():
    # Under ASGI each request has a thread of its own, so without a pool the connections run out.
    _pool = {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 5}
    _options = {"connect_timeout": 5, "pool": _pool} | _postgres.get("OPTIONS", {})
    DATABASES["default"] = _postgres | {"CONN_HEALTH_CHECKS": True, "OPTIONS": _options}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "vtt.live.layer.LocalLayer"}}
# Only `vtt.throttle` keeps anything in these.
_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
CACHES: dict[str, Any] = {"default": _IN_MEMORY, "local": _IN_MEMORY}
if REDIS_URL := environment.redis_url():
    # The list-based layer loses idle sockets to redis-py's timeouts.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "vtt.live.redis_layer.RedisLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
    }
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
PLAYER_SIGN_UP = environment.player_sign_up()
RATE_FACTOR = environment.rate_factor()
BACKUPS_KEPT = environment.backups_kept()
HEARTBEAT_SECONDS = 5.0
# A socket is asked this often whether it still reads, and has this long to answer.
SOCKET_PATIENCE_SECONDS = 25

SENDS_NOTICES = environment.sends_notices()
# Where notices may go besides Discord and the known push services.
NOTICE_ORIGINS = environment.notice_origins()
NOTICE_TRANSPORT = "httpx.AsyncHTTPTransport"
NOTICE_POLL_SECONDS = 1.0
# A service has this long to answer. The lease outlasts that, and the wait for the database on either side of it.
NOTICE_PATIENCE_SECONDS = 10.0
NOTICE_LEASE_SECONDS = 60.0

AUTH_USER_MODEL = "vtt.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
# Cookies ignore the port, so Django's usual names would collide with other things on localhost.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "rushlight_session", "rushlight_csrf"
CSRF_FAILURE_VIEW = "vtt.views.csrf.failure"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# `serve` collects them here, compressed and with hashed names.
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "vtt.server.static_files.Storage"}}
SERVESTATIC_MINIFY = find_spec("rjsmin") is not None  # it is installed only on Linux

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {"()": "vtt.server.logging.RedactingFormatter", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of every 404, and the pool of every connection that it replaces.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg.pool": {"level": "ERROR"}},
}
