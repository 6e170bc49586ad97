import os
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from rules.refusal import Refusal
from vtt.management.base import DataCommand
from vtt.models import Account, Campaign
from vtt.server import backups, data_folder
from vtt.storage import database_copy


class Command(DataCommand):
    help = "Replace everything with a backup. What was there is backed up first. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="made by `rushlight backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file() or not os.access(file, os.R_OK):
            raise CommandError(f"Cannot read {file}.")
        data_folder.prepare()
        try:
            with data_folder.plain_errors(), database_copy.read(file) as backup:
                if Campaign.objects.exists() or Account.objects.exists():
                    self.stdout.write(f"What was there is in {backups.back_up(backups.usual_path('before-restore'))}")
                database_copy.restore(backup)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"Restored {file}")
