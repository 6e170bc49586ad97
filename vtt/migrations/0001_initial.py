import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import vtt.chance


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.CharField(default=vtt.chance.new_id, max_length=12, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("invite", models.CharField(default=vtt.chance.new_secret, max_length=32, null=True, unique=True)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("revision", models.CharField(default=vtt.chance.new_id, max_length=16)),
                ("epoch", models.CharField(default=vtt.chance.new_id, max_length=12)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_demo", models.BooleanField(default=False)),
                ("deleted", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Leave",
            fields=[
                (
                    "code",
                    models.CharField(default=vtt.chance.new_secret, max_length=32, primary_key=True, serialize=False),
                ),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("name", models.CharField(max_length=40, unique=True)),
                ("is_host", models.BooleanField(default=False)),
                ("has_leave", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="one_account_a_name",
                        violation_error_message="That name is taken.",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_host", True)), fields=("is_host",), name="one_host"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.CharField(default=vtt.chance.new_secret, max_length=32, primary_key=True, serialize=False),
                ),
                ("webp", models.BinaryField()),
                ("in_note", models.BooleanField(default=False)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="vtt.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.CharField(default=vtt.chance.new_id, max_length=12, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=40)),
                ("is_gm", models.BooleanField(default=False)),
                ("token", models.CharField(default=vtt.chance.new_secret, max_length=32, unique=True)),
                ("frame", models.PositiveBigIntegerField(default=0)),
                ("removed", models.BooleanField(default=False)),
                ("place", models.PositiveIntegerField(default=0)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="vtt.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("place",),
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("socket", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("process", models.CharField(max_length=32)),
                ("seen", models.DateTimeField()),
                (
                    "seat",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="vtt.seat"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=16)),
                ("step", models.CharField(default="", max_length=16)),
                ("audience", models.TextField()),
                ("about", models.CharField(default="", max_length=32)),
                ("data", models.TextField()),
                ("words", models.TextField(default="")),
                ("story", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="vtt.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
                "indexes": [
                    models.Index(fields=["campaign", "id"], name="log_in_order"),
                    models.Index(fields=["campaign", "key"], name="log_by_key"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
                ("name", models.TextField()),
                ("sheet", models.TextField(null=True)),
                ("notes", models.TextField(default="")),
                ("in_play", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="vtt.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="vtt.seat",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_character_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=80)),
                ("answer", models.TextField()),
                ("handle", models.CharField(max_length=16)),
                ("label", models.CharField(max_length=120)),
                ("record", models.TextField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="vtt.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="vtt.seat"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("record__isnull", False)), fields=["campaign", "id"], name="undoable"
                    )
                ],
                "constraints": [models.UniqueConstraint(fields=("seat", "key"), name="a_key_acts_once")],
            },
        ),
        migrations.CreateModel(
            name="Thing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100)),
                ("data", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="things",
                        to="vtt.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_thing_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Tile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("picture", models.CharField(max_length=32)),
                ("column", models.PositiveSmallIntegerField()),
                ("row", models.PositiveSmallIntegerField()),
                ("png", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tiles",
                        to="vtt.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "picture", "column", "row"), name="one_tile_a_spot")
                ],
            },
        ),
    ]
