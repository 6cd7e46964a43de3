from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maple_shade", "0004_absence"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Made up by the client.", max_length=32, unique=True
                    ),
                ),
                ("handling", models.CharField(max_length=10)),
                ("made", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="KeptLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("body_id", models.BigIntegerField()),
                (
                    "account_id",
                    models.BigIntegerField(
                        help_text="Whoever else plays the body may not read it."
                    ),
                ),
                (
                    "number",
                    models.BigIntegerField(
                        help_text="When it was sent, in microseconds since 1970."
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("blocks", models.TextField(help_text="As wording.block_data.packed gives them.")),
                ("seen", models.BooleanField()),
            ],
            options={
                "indexes": [models.Index(fields=["body_id", "number"], name="maple_kept_lines")],
            },
        ),
    ]
