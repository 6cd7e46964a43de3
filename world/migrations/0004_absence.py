import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maple_shade", "0003_links"),
    ]

    operations = [
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ends_at", models.FloatField()),
                (
                    "notice_at",
                    models.FloatField(
                        help_text="When it stops being a blink. Then empty.", null=True
                    ),
                ),
                ("lingers", models.BooleanField(help_text="The body is still in its room.")),
                (
                    "while_down",
                    models.BooleanField(
                        help_text="It began, nobody knows when, with the game down."
                    ),
                ),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="maple_shade.sheet",
                    ),
                ),
            ],
        ),
    ]
