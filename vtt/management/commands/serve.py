import errno
import gc
import socket
import sys
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from vtt import addresses, demo, throttle
from vtt.accounts import host_invitations
from vtt.management.base import DataCommand
from vtt.server import data_folder


class Command(DataCommand):
    help = "Start the server."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free one")
        parser.add_argument("--host", default=settings.HOST, help="0.0.0.0 lets your home network in")
        parser.add_argument("--public-url", metavar="URL", help="the address of a tunnel or proxy in front of it")
        parser.add_argument("--demo", action="store_true", help="add a campaign in mid-fight, and print its links")

    def handle(self, *args: Any, port: int, host: str, **options: Any) -> None:
        # Importing Daphne installs its event loop, which the other commands have no use for.
        from vtt.server.daphne_server import TableServer

        port = _free_port(host, port)
        data_folder.prepare()
        _reach_redis()
        _allow_many_sockets()
        found = addresses.on_the_network(host)
        local, *others = (f"http://{each}:{port}" for each in found or [_on_this_computer(host)])
        address = settings.PUBLIC_URL or local
        lines = [f"Rushlight is at {address}/" + (f" by way of {local}/" if settings.PUBLIC_URL else "")]
        for seat in demo.seats() if options["demo"] else []:
            lines.append(f"{'GM' if seat.is_gm else 'Player'}: {address}{reverse('personal_link', args=[seat.token])}")
        if invitation := host_invitations.first_invitation():
            path = reverse("host_invitation", args=[invitation.code])
            lines.append(f"Make the host's account, once, at {address}{path}")
        if others and not settings.PUBLIC_URL:
            lines.append(f"If a phone cannot reach that, try {' or '.join(f'{each}/' for each in others)}")
        if host in addresses.EVERY_INTERFACE and not found:
            lines.append("No network address was found, so that one works on this computer only.")
        connection.close()

        def announce() -> None:
            self.stdout.write("\n".join(lines))
            self.stdout.flush()

        server = TableServer(get_default_application(), host, port, announce)
        # What start-up made is here for good, and walking it in each full collection would stall a click.
        gc.collect()
        gc.freeze()
        # A full collection holds 200 tables up for half a second, and a click leaves it nothing to find.
        # The middle generation goes little and often for the same reason.
        gc.set_threshold(gc.get_threshold()[0], 1, 5_000)
        # A click gives up the interpreter about a hundred times, and behind a long command waits this long at each.
        # Windows cannot wait for less than a millisecond.
        sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
        with data_folder.serving():
            server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}, port {port}.")


def _reach_redis() -> None:
    try:
        throttle.counts().get("health")
    except Exception as error:
        raise CommandError(f"Cannot reach Redis: {error}") from None


def _allow_many_sockets() -> None:
    """The usual allowance of open files runs out at about 170 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(65_536, hard)), hard))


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


def _on_this_computer(host: str) -> str:
    return addresses.in_a_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host))
