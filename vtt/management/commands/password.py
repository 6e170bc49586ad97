import secrets
from typing import Any

from django.core.management import CommandError, CommandParser

from vtt.actions.push_devices import remove as remove_devices
from vtt.live import presence
from vtt.management.base import DataCommand
from vtt.models import Account
from vtt.server import data_folder
from vtt.storage import push_devices


class Command(DataCommand):
    help = "Give an account a new password, print it, and sign the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name", help="the name that it signs in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        with data_folder.in_use():
            account = Account.objects.filter(name__iexact=Account.normalize_username(name)).first()
            if not account:
                raise CommandError(f"No account is called {name}.")
            password = "-".join(secrets.token_hex(2) for _ in range(4))
            account.set_password(password)
            account.save(update_fields=["password"])
            presence.challenge(account.seats.values_list("id", flat=True))
            remove_devices(push_devices.of_account(account.pk))
        self.stdout.write(f"The password of {account.name} is now {password}")
