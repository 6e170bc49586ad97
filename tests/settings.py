import os

# The developer's own services must never meet the tests.
for name in ("REDIS_URL", "DATABASE_URL", "RUSHLIGHT_PUBLIC_URL"):
    os.environ.pop(name, None)

from vtt.settings import *  # noqa: E402, F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
RATE_FACTOR = 1_000_000
# It would list the static files again for every new test client. The tests of real servers cover it.
MIDDLEWARE = [each for each in MIDDLEWARE if not each.startswith("servestatic")]  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SENDS_NOTICES, NOTICE_ORIGINS, NOTICE_TRANSPORT = True, [], "tests.fence.StandInsOnly"
