import errno
import gc
import socket
from argparse import ArgumentParser
from typing import Any

from channels.routing import get_default_application
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from vtt import data_folder, demo
from vtt.management.base import PlainCommand

# Larger than any command, and the limit on what Daphne will send too.
LARGEST_MESSAGE = 1024 * 1024


class Command(PlainCommand):
    help = "Start the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free one")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your home network in")
        parser.add_argument("--data", metavar="DIR", help="the folder for the database and the secret key")
        parser.add_argument("--demo", action="store_true", help="add a campaign in mid-fight, and print its links")

    def handle(self, *args: Any, port: int, host: str, **options: Any) -> None:
        # Importing Daphne installs its event loop, which the other commands have no use for.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server
        from twisted.internet import reactor

        port = _free_port(host, port)
        data_folder.prepare()
        address = f"http://{_reachable(host)}:{port}"
        lines = [f"Rushlight is at {address}/"]
        for seat in demo.seats() if options["demo"] else []:
            lines.append(f"{'GM' if seat.is_gm else 'Player'}: {address}{reverse('personal_link', args=[seat.token])}")
        connection.close()

        def announce() -> None:
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        server = Server(
            get_default_application(),
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_max_message_size=LARGEST_MESSAGE,
            server_name="Rushlight",
            ready_callable=lambda: reactor.callWhenRunning(announce),
        )
        # What start-up made is here for good, and walking it in each full collection would stall a click.
        gc.collect()
        gc.freeze()
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}, port {port}.")


def _free_port(host: str, port: int) -> int:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OverflowError:
        raise CommandError("A port is a number from 0 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from None
        raise CommandError(f"Could not listen on {host}, port {port}: {error.strerror}") from None


def _reachable(host: str) -> str:
    if host in ("0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{host}]" if ":" in host else host
