from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("vtt", "0002_plain_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
