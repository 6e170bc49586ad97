"""A campaign's rows. Game state is typed JSON, which `vtt.storage.games` reads and writes."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from vtt.chance import new_id, new_secret
from vtt.formats import FORMAT


class Campaign(models.Model):
    KEPT_FOR = timedelta(days=30)  # once deleted

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=60)
    invite = models.CharField(max_length=32, unique=True, null=True, default=new_secret)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    # Renewed by every write, so that a process can tell whether its copy is current. Never sent out.
    revision = models.CharField(max_length=16, default=new_id)
    # Frame numbers compare only within an epoch.
    epoch = models.CharField(max_length=12, default=new_id)
    created = models.DateTimeField(default=timezone.now)
    is_demo = models.BooleanField(default=False)
    deleted = models.DateTimeField(null=True)
    # See `vtt.storage.deadlines`.
    deadline = models.DateTimeField(null=True, db_index=True)
    deadline_every_hours = models.PositiveSmallIntegerField(default=0, db_default=0)
    unattended_rounds = models.PositiveIntegerField(default=0, db_default=0)
    # Set for an account's folder of characters, which is no table: see `vtt.actions.folders`.
    folder_of = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="folders")
    folder_preset = models.CharField(max_length=20, default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("folder_of", "folder_preset"), name="one_folder_a_preset"),)

    def __str__(self) -> str:
        return self.name

    @property
    def is_folder(self) -> bool:
        return self.folder_of_id is not None


class Seat(models.Model):
    """One person's place at one campaign."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=40)
    is_gm = models.BooleanField(default=False)
    # The personal link and the API token. It opens this seat only, never the account.
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    frame = models.PositiveBigIntegerField(default=0)
    removed = models.BooleanField(default=False)
    place = models.PositiveIntegerField(default=0)
    discord_user = models.CharField(max_length=20, default="")  # the id to mention
    # The id of the last log entry that it has read, which is never sent out. Null until its page is first opened.
    last_read = models.BigIntegerField(null=True)
    # The first thing that its view wants of it, so that the lobby need load no campaign.
    wanted = models.TextField(default="", db_default="")

    class Meta:
        ordering = ("place",)

    def __str__(self) -> str:
        return self.name


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=32)
    owner = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    name = models.TextField()
    # Null once its making is undone.
    sheet = models.TextField(null=True)
    notes = models.TextField(default="")
    in_play = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="one_character_a_key"),)

    def __str__(self) -> str:
        return self.name


class Thing(models.Model):
    """Any other part of a game: its options, clock, fight, a monster, a prompt. See `rules.state.things`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="things", db_index=False)
    key = models.CharField(max_length=100)
    data = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="one_thing_a_key"),)

    def __str__(self) -> str:
        return self.key


class Step(models.Model):
    """A command that was carried out: its answer, for a retry, and its before-images, for undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="steps", db_index=False)
    key = models.CharField(max_length=80)
    answer = models.TextField()
    handle = models.CharField(max_length=16)
    label = models.CharField(max_length=120)
    # An `actions.steps.Record`. Null for what cannot be undone, or no longer.
    record = models.TextField(null=True)
    # An `actions.undoing.redo.RedoRecord`, on an undoing that can still be reversed.
    redo = models.TextField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("seat", "key"), name="a_key_acts_once"),)
        indexes = (
            models.Index(fields=("campaign", "id"), condition=models.Q(record__isnull=False), name="undoable"),
            models.Index(fields=("campaign", "id"), condition=models.Q(redo__isnull=False), name="redoable"),
        )

    def __str__(self) -> str:
        return self.label


class LogEntry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    key = models.CharField(max_length=16)
    step = models.CharField(max_length=16, default="")  # the handle of a step that could be undone
    # "*", or those who may read it, each between spaces: " gm 3fa9 ".
    audience = models.TextField()
    about = models.CharField(max_length=32, default="")
    data = models.TextField()
    words = models.TextField(default="")  # what a search looks through
    story = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "log entries"
        indexes = (
            models.Index(fields=("campaign", "id"), name="log_in_order"),
            models.Index(fields=("campaign", "key"), name="log_by_key"),
        )

    def __str__(self) -> str:
        return self.key


class Presence(models.Model):
    """An open socket. Its process keeps `seen` fresh, so a dead process's rows go stale.

    A socket whose row has gone must show again that it holds the seat.
    """

    MISSED_BEATS = 3

    socket = models.CharField(primary_key=True, max_length=32)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    process = models.CharField(max_length=32)
    seen = models.DateTimeField()
    # Its page is in view, and was touched lately.
    looking = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.socket

    @classmethod
    def fresh(cls) -> models.Q:
        return models.Q(seen__gt=timezone.now() - timedelta(seconds=cls.MISSED_BEATS * settings.HEARTBEAT_SECONDS))
