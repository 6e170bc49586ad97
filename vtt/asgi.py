import os

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
_pages = get_asgi_application()

# Models can be imported only once Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from vtt.live.routes import SOCKETS  # noqa: E402
from vtt.server.proxy import Application, at_public_url  # noqa: E402

application: Application = ProtocolTypeRouter({"http": _pages, "websocket": URLRouter(SOCKETS)})
if settings.PUBLIC_URL:
    application = at_public_url(application, settings.PUBLIC_URL)
