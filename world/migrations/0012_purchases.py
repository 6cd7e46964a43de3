import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maple_shade", "0011_written_backgrounds"),
    ]

    operations = [
        migrations.CreateModel(
            name="Purchase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moment", models.BigIntegerField()),
                (
                    "trait",
                    models.TextField(default="", help_text="Empty for a power that is written in."),
                ),
                ("written_in", models.JSONField(null=True)),
                (
                    "label",
                    models.TextField(help_text="The step that was asked for, such as Occult 3."),
                ),
                ("price", models.IntegerField()),
                ("note", models.TextField(default="")),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="purchases",
                        to="maple_shade.sheet",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
