import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
_pages = get_asgi_application()

# Models can be imported only once Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from vtt.live.routes import SOCKETS  # noqa: E402

application = ProtocolTypeRouter({"http": _pages, "websocket": URLRouter(SOCKETS)})
