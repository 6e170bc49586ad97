from django.db import migrations, models


class Migration(migrations.Migration):
    """New names in Python. The table and the column keep theirs."""

    dependencies = [("vtt", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Leave", "HostInvitation"),
                migrations.AlterModelTable("hostinvitation", "vtt_leave"),
                migrations.RenameField("account", "has_leave", "can_host_games"),
                migrations.AlterField(
                    "account", "can_host_games", models.BooleanField(db_column="has_leave", default=False)
                ),
            ]
        )
    ]
