from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate

from rules.refusal import Refusal
from vtt.server import backups
from vtt.storage import database_copy


class Command(migrate.Command):
    """Django's own, with a backup before the first change."""

    begun = False

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action in ("apply_start", "unapply_start") and not self.begun:
            self.begun = True
            if database_copy.has_data():
                try:
                    path = backups.back_up(backups.usual_path("before-upgrade"))
                except Refusal as refusal:
                    raise CommandError(f"{refusal.message} The database was not upgraded.") from None
                self.stderr.write(f"Upgrading the database. It was backed up to {path}", style_func=str)
        super().migration_progress_callback(action, *args, **kwargs)
