import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser


class PlainCommand(BaseCommand):
    """A command for people who need not know Django."""

    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # `vtt.cli` reads --data by its full name, so an abbreviation would be accepted here and then ignored.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            if options.get("traceback") or not self._called_from_command_line:  # type: ignore[attr-defined]
                raise
            # Without Django's "CommandError:" before it.
            self.stderr.write(str(error))
            sys.exit(error.returncode)


class DataCommand(PlainCommand):
    """One that works on the data folder and the database."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--data", metavar="DIR", help="the folder for the database, the secret key and backups")
