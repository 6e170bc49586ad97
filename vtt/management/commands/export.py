from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError
from django.db.models import Q

from rules.refusal import Refusal
from vtt.archive.packing import pack
from vtt.management.base import PlainCommand
from vtt.models import Campaign


class Command(PlainCommand):
    help = "Write a campaign to an archive. With no campaign, list them. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", help="its name or its id")
        parser.add_argument("file", nargs="?", type=Path, help="default: ID.zip; it must not exist yet")
        parser.add_argument("--data", metavar="DIR", help="the folder that the server uses")

    def handle(self, *args: Any, campaign: str | None, file: Path | None, **options: Any) -> None:
        named = Q(id=campaign) | Q(name__iexact=campaign) if campaign else Q()
        try:
            found = list(Campaign.objects.filter(named, deleted=None, folder_of=None).order_by("created"))
        except DatabaseError:
            raise CommandError("There is no Rushlight database here. Name the server's folder with --data.") from None
        listing = "\n".join(f"{each.id}  {each.name}" for each in found)
        if not campaign:
            self.stdout.write(listing or "There are no campaigns.")
        elif not found:
            raise CommandError(f"There is no campaign “{campaign}”. `rushlight export` lists them.")
        elif len(found) > 1:
            raise CommandError(f"Several have that name, so give an id:\n{listing}")
        else:
            self.write(found[0], file or Path(f"{found[0].id}.zip"))

    def write(self, campaign: Campaign, path: Path) -> None:
        gms = campaign.seats.filter(is_gm=True, removed=False)
        try:
            with path.open("xb") as file:
                try:
                    pack(campaign.id, file, gms[0].id if len(gms) == 1 else "")
                except BaseException:
                    with suppress(OSError):  # on a full disk, closing fails too
                        file.close()
                    path.unlink()
                    raise
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {campaign.name} to {path}.")
