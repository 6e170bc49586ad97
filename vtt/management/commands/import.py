from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from rules.refusal import Refusal
from vtt.archive.importing import create_campaign
from vtt.archive.unpacking import unpack
from vtt.management.base import PlainCommand
from vtt.models import Account
from vtt.server import data_folder

_ANY_SIZE = 10**9  # megabytes


class Command(PlainCommand):
    help = "Make a new campaign from an archive, and print each seat's link. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", metavar="ACCOUNT", help="whose it is; without this, the GM's link opens it")
        parser.add_argument("--limit", type=int, default=_ANY_SIZE, metavar="MB", help="refuse a larger one")
        parser.add_argument("--data", metavar="DIR", help="the folder that the server uses")

    def handle(self, *args: Any, file: Path, gm: str | None, limit: int, **options: Any) -> None:
        try:
            with file.open("rb") as archive:
                unpacked = unpack(archive, limit)
                data_folder.prepare()
                account = Account.objects.filter(name__iexact=gm).first() if gm else None
                if gm and not account:
                    raise CommandError(f"There is no account “{gm}”.")
                seats = create_campaign(unpacked, account)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"Imported {seats[0].campaign.name}. Put the server's address before each personal link.")
        for seat in seats:
            self.stdout.write(f"{seat.name}{' (GM)' * seat.is_gm}: {reverse('personal_link', args=[seat.token])}")
