"""Who can sign in, and who may run games."""

from typing import ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from vtt.chance import new_secret


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(name__iexact=username)


class Account(AbstractBaseUser):
    """A name and a password. Players need none: a seat's link is enough."""

    name = models.CharField(max_length=40, unique=True)
    is_host = models.BooleanField(default=False)
    # Only a public server asks for this.
    can_host_games = models.BooleanField(default=False, db_column="has_leave")

    objects: ClassVar[AccountManager] = AccountManager()
    USERNAME_FIELD = "name"

    class Meta:
        constraints = (
            models.UniqueConstraint(
                Lower("name"), name="one_account_a_name", violation_error_message="That name is taken."
            ),
            models.UniqueConstraint(fields=("is_host",), condition=models.Q(is_host=True), name="one_host"),
        )

    @property
    def may_run_games(self) -> bool:
        return self.is_host or self.can_host_games or not settings.PUBLIC_URL


class HostInvitation(models.Model):
    """A link that lets one person run games here. While there is no host, it makes them the host."""

    code = models.CharField(primary_key=True, max_length=32, default=new_secret)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "vtt_leave"

    def __str__(self) -> str:
        return f"Invitation of {self.made:%d %B}"
