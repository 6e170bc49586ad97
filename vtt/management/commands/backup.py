import signal
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from rules.refusal import Refusal
from vtt.management.base import DataCommand
from vtt.server import backups, data_folder
from vtt.storage import database_copy


class Command(DataCommand):
    help = "Copy every account, campaign and picture to one file, and print its path. People can play on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", nargs="?", type=Path, help="default: a new one in the data folder's backups/")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        # Being told to stop must clear the draft away, as Ctrl-C does.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        with data_folder.in_use():
            if not database_copy.has_data():
                raise CommandError("The database is empty, so there is nothing to back up.")
            file = file or backups.usual_path("backup")
            if file.exists():
                raise CommandError(f"{file} is there already. Name a new file.")
            try:
                self.stdout.write(str(backups.back_up(file)))
            except OSError as error:
                raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
